import { dirname, join, resolve } from 'node:path';
import type { Interval, RegionOptions } from '../evaluation/regions.js';
import type { Segment } from '../events.js';
import { MAX_TEXT_LENGTH, quote } from '../formats/reading.js';
import { pickRecording, type RttmRecording, toField } from '../formats/rttm.js';
import { parseUem } from '../formats/uem.js';
import { extension, isFile, isFolder, stem } from '../node/folders.js';
import { byStem, type Contents, pairLabels, readLabelFile } from '../node/labelled.js';
import { parseTextFile } from '../node/text-file.js';
import { listAll, withoutRepeats } from './inputs.js';
import { about, attempt, complain, UsageError, warn } from './messages.js';
import type { MatchFlags } from './options.js';

/** One recording's true labels, with the parts of it that are scored. */
export interface Reference extends RegionOptions {
  reference: Segment[];
}

type LabelFlags = Pick<MatchFlags, 'uem' | 'encoding'>;
type Recordings = Map<string, RttmRecording>;
type EvaluationMap = Map<string, Interval[]>;

/** A recording's name as RTTM and UEM files spell it. */
const nameOf = (path: string): string => toField(stem(path)).normalize();

/** Reads true labels, results and UEM files, each once, and pairs them by the names of files or of recordings. */
export class LabelFiles {
  private readonly read = new Map<string, Promise<Recordings | undefined>>();
  /** What the UEM files that the user gave say. */
  private givenMap?: EvaluationMap;

  private constructor(private readonly encoding?: string) {}

  /** Reads the UEM files of `--uem`, or else those among the contents. */
  static async open(contents: readonly Contents[], { uem, encoding }: LabelFlags): Promise<LabelFiles> {
    const files = new LabelFiles(encoding);
    const listed = uem === undefined ? [] : (await isFolder(uem)) ? (await listAll([uem]))[0].maps : [uem];
    if (uem !== undefined && listed.length === 0) throw new UsageError(`there is no .uem file in ${uem}`);
    for (const path of uem === undefined ? contents.flatMap(({ maps }) => maps) : listed) {
      for (const [name, regions] of await files.readMap(path)) {
        (files.givenMap ??= new Map()).set(name, [...(files.givenMap.get(name) ?? []), ...regions]);
      }
    }
    return files;
  }

  /** Pairs recordings with their labels, and reads those, so that a bad line is named before the long work. */
  async forAudio(contents: readonly Contents[]): Promise<(Reference & { file: string })[]> {
    const audio = withoutRepeats(contents.flatMap((found) => found.audio));
    const labels = withoutRepeats(contents.flatMap((found) => found.labels));
    const isOnePair = contents.length === 2 && audio.length === 1 && labels.length === 1;
    const pairs = isOnePair ? [{ audio: audio[0], labels: labels[0] }] : pairLabels({ audio, labels });
    const paired = new Set(pairs.map((pair) => pair.labels));
    const unpaired = pairs.some((pair) => !pair.labels) ? labels.filter((path) => !paired.has(path)) : [];
    const holders = await this.byRecording(unpaired);
    const found = [];
    let hasLabels = false;
    for (const { audio: file, labels: own } of pairs) {
      const path = own ?? this.sole(holders.get(nameOf(file)), file);
      hasLabels ||= path !== undefined;
      if (path === undefined) warn(file, `left out, since there is no ${stem(file)}.rttm or ${stem(file)}.txt`);
      const reference = path && (await this.reference(path, nameOf(file)));
      if (reference) found.push({ file, ...reference });
    }
    if (!hasLabels) throw new Error('found no recording with an RTTM or Audacity label file of its name');
    return found;
  }

  /** Pairs each recording of the true labels with its result. One that has none, or several, is named. */
  async *forResults(
    references: string[],
    results: string[],
  ): AsyncGenerator<Reference & { file: string; result: Segment[] }> {
    const named = byStem(results);
    const hasRttm = references.some((path) => extension(path) === 'rttm');
    let holders: Map<string, string[]> | undefined;
    for (const file of references) {
      const namesakes = references.length === 1 && results.length === 1 ? results : named.get(stem(file).normalize());
      // Among RTTM files, a text file that has no result is somebody's notes.
      if (!namesakes && hasRttm && extension(file) !== 'rttm') continue;
      const truth = await this.recordings(file);
      if (!truth) continue;
      for (const name of truth.size > 0 ? truth.keys() : [nameOf(file)]) {
        const holding = namesakes ?? (holders ??= await this.byRecording(results)).get(name);
        const candidates =
          holding ?? named.get(name) ?? (results.length === 1 && (holders?.size ?? 0) > 1 ? results : undefined);
        if (!candidates) complain(truth.size > 1 ? `no result holds ${quote(name)}` : 'no result has its name', file);
        const path = this.sole(candidates, file);
        const result = path && (await this.result(path, [name, nameOf(file)], truth.size > 1));
        const reference = result && (await this.reference(file, name));
        if (result && reference) yield { file, ...reference, result };
      }
    }
  }

  private sole(paths: string[] | undefined, file: string): string | undefined {
    if (paths && paths.length > 1) complain(`${paths.join(' and ')} both have its name`, file);
    return paths?.length === 1 ? paths[0] : undefined;
  }

  /** The recordings of a label file. A bad file is named once. */
  private async recordings(path: string): Promise<Recordings | undefined> {
    const key = resolve(path);
    if (!this.read.has(key))
      this.read.set(
        key,
        attempt(path, () => readLabelFile(path, { encoding: this.encoding })),
      );
    return this.read.get(key);
  }

  /** For each recording that the RTTM files among `paths` name, the files that do. */
  private async byRecording(paths: readonly string[]): Promise<Map<string, string[]>> {
    const holders = new Map<string, string[]>();
    for (const path of paths.filter((each) => extension(each) === 'rttm')) {
      for (const name of (await this.recordings(path))?.keys() ?? [])
        holders.set(name, [...(holders.get(name) ?? []), path]);
    }
    return holders;
  }

  private async result(path: string, names: string[], isByName: boolean): Promise<Segment[] | undefined> {
    const found = await this.recordings(path);
    if (!found) return undefined;
    if (found.size <= 1 && (!isByName || nameOf(path) === names[0])) return pickRecording(found).segments;
    const chosen = found.get(names[0]) ?? (isByName ? undefined : found.get(names[1]));
    // RTTM has no line for a recording in which nobody was heard.
    if (!chosen) warn(path, `it has no line for ${quote(names[0])}, so all of that speech counts as missed`);
    return chosen?.segments ?? [];
  }

  private async readMap(path: string): Promise<EvaluationMap> {
    const options = { maxBytes: MAX_TEXT_LENGTH, encoding: this.encoding };
    return about(path, () => parseTextFile(path, options, parseUem, (map) => [...map.keys()]));
  }

  private async reference(path: string, name: string): Promise<Reference | undefined> {
    const found = await this.recordings(path);
    if (!found) return undefined;
    return attempt(path, async () => {
      const { segments, noScore } = pickRecording(found, name);
      const beside = join(dirname(path), `${stem(path)}.uem`);
      const map = this.givenMap ?? ((await isFile(beside)) ? await this.readMap(beside) : undefined);
      const names = found.size > 1 ? [name] : [name, ...found.keys(), nameOf(path)];
      const uem = map && findRegions(map, names);
      if (map && !uem) warn(path, `the UEM has no line for ${quote(name)}, so all of it is scored`);
      return { reference: segments, noScore, uem };
    });
  }
}

/** A UEM file may name a recording by the path of its audio, as NIST's scorer allows. */
function findRegions(map: EvaluationMap, names: readonly string[]): Interval[] | undefined {
  const exact = names.find((name) => map.has(name));
  return map.get(exact ?? [...map.keys()].find((key) => names.includes(stem(key))) ?? '');
}

/** The recordings among the contents that have true labels, each with those. */
export async function readReferences(
  contents: readonly Contents[],
  flags: LabelFlags = {},
): Promise<(Reference & { file: string })[]> {
  return (await LabelFiles.open(contents, flags)).forAudio(contents);
}
