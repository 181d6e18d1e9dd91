import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Segment } from '../events.js';
import { parseLabels } from '../formats/by-name.js';
import { MAX_TEXT_LENGTH } from '../formats/reading.js';
import { extension, stem } from './folders.js';
import { readTextFile } from './text-file.js';

/** RTTM, then Audacity's labels: the order in which they are preferred. */
const LABEL_EXTENSIONS = ['rttm', 'txt', 'lab'];

/** A recording and its true labels. */
export interface LabelledFile {
  audio: string;
  /** Missing if none were found. */
  labels?: string;
}

/** The recordings and label files at a path. */
export interface Contents {
  audio: string[];
  labels: string[];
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
  const groups = new Map<string, string[]>();
  for (const file of files) {
    const key = stem(file).normalize();
    groups.set(key, [...(groups.get(key) ?? []), file]);
  }
  return groups;
}

/** Gives each recording the label file of its own name: one of those listed, or else one beside it. */
export function pairLabels({ audio, labels }: Contents): LabelledFile[] {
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

/**
 * Reads a file of RTTM or, if its name ends in `.txt` or `.lab`, of Audacity labels.
 * @param recording Which recording to read from an RTTM file that holds several.
 */
export async function readLabels(path: string, recording = stem(path)): Promise<Segment[]> {
  return parseLabels(await readTextFile(path, MAX_TEXT_LENGTH), rank(path) > 0 ? 'audacity' : 'rttm', { recording });
}
