import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { checkOptions } from '../checks.js';
import type { Segment } from '../events.js';
import { parseAudacity } from '../formats/audacity.js';
import { MAX_TEXT_LENGTH } from '../formats/reading.js';
import { parseRttmRecordings, pickRecording, type RttmRecording } from '../formats/rttm.js';
import { extension, stem } from './folders.js';
import { parseTextFile, type TextOptions } from './text-file.js';

/** RTTM, then Audacity's labels: the order in which they are preferred. */
const LABEL_EXTENSIONS = ['rttm', 'txt', 'lab'];

/** A recording and its true labels. */
export interface LabelledFile {
  audio: string;
  /** Missing if none were found. */
  labels?: string;
}

/** The recordings, label files and evaluation maps at a path. */
export interface Contents {
  audio: string[];
  labels: string[];
  /** UEM files. */
  maps: string[];
}

const rank = (path: string): number => LABEL_EXTENSIONS.indexOf(extension(path));
const placeOf = (path: string): string => resolve(dirname(path), stem(path)).normalize();

/** Whether a file is named as one of labels is. */
export function hasLabelName(path: string): boolean {
  return rank(path) >= 0;
}

/** The label files among `files`. Of those that differ only in extension, the preferred one is kept. */
export function pickLabels(files: readonly string[]): string[] {
  return [...byPlace(files).values()].sort();
}

function byPlace(files: readonly string[]): Map<string, string> {
  const labels = files.filter(hasLabelName).sort((a, b) => rank(b) - rank(a));
  return new Map(labels.map((file) => [placeOf(file), file]));
}

/** Groups files by their name without folder and extension. */
export function byStem(files: readonly string[]): Map<string, string[]> {
  return Map.groupBy(files, (file) => stem(file).normalize());
}

/** Gives each recording the label file of its own name: one of those listed, or else one beside it. */
export function pairLabels({ audio, labels }: Omit<Contents, 'maps'>): LabelledFile[] {
  const [placed, named] = [byPlace(labels), byStem(labels)];
  const claimed = new Set(audio.map(placeOf));
  return audio.map((path) => {
    const elsewhere = named.get(stem(path).normalize())?.filter((file) => !claimed.has(placeOf(file)));
    const beside = LABEL_EXTENSIONS.map((ending) => join(dirname(path), `${stem(path)}.${ending}`));
    const listed = placed.get(placeOf(path)) ?? (elsewhere?.length === 1 ? elsewhere[0] : undefined);
    return {
      audio: path,
      labels: listed ?? beside.find((file) => statSync(file, { throwIfNoEntry: false })?.isFile()),
    };
  });
}

/** The set that a file belongs to: the name of its folder. */
export function setOf(path: string): string {
  return basename(dirname(resolve(path)));
}

/** Reads every recording of a label file, by name. A file of Audacity labels is named after its one recording. */
export async function readLabelFile(path: string, { encoding }: TextOptions = {}): Promise<Map<string, RttmRecording>> {
  const parse = (text: string): Map<string, RttmRecording> =>
    rank(path) > 0
      ? new Map([[stem(path), { segments: parseAudacity(text), noScore: [] }]])
      : parseRttmRecordings(text);
  // The name of a lone recording is not used.
  const names = (found: Map<string, RttmRecording>): string[] => [
    ...(found.size > 1 ? found.keys() : []),
    ...[...found.values()].flatMap(({ segments }) => segments.map(({ speaker }) => speaker)),
  ];
  return parseTextFile(path, { maxBytes: MAX_TEXT_LENGTH, encoding }, parse, names);
}

/**
 * Reads a file of RTTM or, if its name ends in `.txt` or `.lab`, of Audacity labels.
 *
 * @param path The file.
 * @param recording Which recording to read from an RTTM file that holds several. By default it is the file's own name.
 * @param options The encoding, for a file that is not Unicode.
 * @example
 * ```ts
 * import { readLabels } from 'speaker-change/node';
 *
 * const reference = await readLabels('interview.rttm');
 * ```
 */
export async function readLabels(path: string, recording = stem(path), options: TextOptions = {}): Promise<Segment[]> {
  checkOptions('readLabels', options, ['encoding']);
  return pickRecording(await readLabelFile(path, options), recording).segments;
}
