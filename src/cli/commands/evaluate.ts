import { speakerActivity } from '../../evaluation/activity.js';
import { type Counts, countErrors, type Rates, ratesBySet } from '../../evaluation/rates.js';
import { toOneLine } from '../../formats/writing.js';
import { extension, stem } from '../../node/folders.js';
import { byStem, readLabels, setOf } from '../../node/labelled.js';
import { analyseFiles } from '../batch.js';
import { listAll, readReferences } from '../inputs.js';
import { attempt, complain, print, UsageError } from '../messages.js';
import { type MethodFlags, toRecipe } from '../method.js';
import type { AudioFlags, MatchFlags } from '../options.js';
import { formatTable } from '../table.js';

interface EvaluateFlags extends MethodFlags, AudioFlags, MatchFlags {
  format: 'text' | 'json';
  jobs?: number;
}

const RUN_FLAGS = [
  'sensitivity',
  'latency',
  'speakers',
  'voice',
  'preset',
  'models',
  'channel',
  'track',
  'jobs',
] as const;
const HEADINGS = ['set', 'changes', 'false', 'precision', 'recall', 'f1', 'far', 'mdr', 'der', 'extra_s', 'late'];

function toRow(set: string, rates: Rates): string[] {
  const { trueChanges, falseAlarms, precision, recall, f1, far, mdr, der, extraSeconds, late } = rates;
  const figures = [precision, recall, f1, far, mdr, der, extraSeconds, late].map((value) => value.toFixed(3));
  return [toOneLine(set), String(trueChanges), String(falseAlarms), ...figures];
}

/** Pairs each file of true labels with the result of its name. One that has none, or several, is named. */
function pairResults(references: string[], results: string[]): [reference: string, result: string][] {
  if (references.length === 1 && results.length === 1) return [[references[0], results[0]]];
  const named = byStem(results);
  const hasRttm = references.some((path) => extension(path) === 'rttm');
  return references.flatMap((path): [string, string][] => {
    const found = named.get(stem(path).normalize()) ?? [];
    if (found.length === 1) return [[path, found[0]]];
    // Among RTTM files, a text file that has no result is somebody's notes.
    const isNotes = found.length === 0 && hasRttm && extension(path) !== 'rttm';
    if (!isNotes) complain(`${found.length ? `${found.join(' and ')} both have` : 'no result has'} its name`, path);
    return [];
  });
}

/** Scores a method on labelled recordings, or earlier results against true labels. */
export async function evaluate(paths: string[], flags: EvaluateFlags, worker: string): Promise<void> {
  const { tolerance, minTurn, channel, track, jobs } = flags;
  const contents = await listAll(paths);
  const scored: { set: string; counts: Counts }[] = [];

  if (paths.length === 2 && contents.every(({ labels }) => labels.length > 0) && contents[1].audio.length === 0) {
    const unused = flags.method === 'neural' ? RUN_FLAGS.find((flag) => flags[flag] !== undefined) : 'method';
    if (unused) throw new UsageError(`--${unused} does not apply when two sets of labels are compared`);
    for (const pair of pairResults(contents[0].labels, contents[1].labels)) {
      const [reference, result] = await Promise.all(pair.map((path) => attempt(path, () => readLabels(path))));
      if (!reference || !result) continue;
      scored.push({ set: setOf(pair[0]), counts: countErrors(reference, result, { tolerance, minTurn }) });
    }
  } else {
    const recipe = await toRecipe(flags, Infinity);
    const recordings = await readReferences(contents);
    const files = recordings.map(({ file }) => file);
    for await (const { detection, damage, index } of analyseFiles(
      files,
      { recipe, channel, track },
      { worker, jobs },
    )) {
      if (damage) continue;
      const counts = countErrors(recordings[index].reference, speakerActivity(detection), { tolerance, minTurn });
      scored.push({ set: setOf(files[index]), counts });
    }
  }
  if (scored.length === 0) return;

  const { sets, mean } = ratesBySet(scored);
  if (flags.format === 'json') return print(`${JSON.stringify({ sets: Object.fromEntries(sets), mean }, null, 2)}\n`);
  print(formatTable([HEADINGS, ...[...sets].map(([set, rates]) => toRow(set, rates)), toRow('mean', mean)]));
}
