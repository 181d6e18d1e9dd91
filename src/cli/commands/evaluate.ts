import { speakerActivity } from '../../evaluation/activity.js';
import { type Counts, countErrors, type Rates, ratesBySet } from '../../evaluation/rates.js';
import type { Segment } from '../../events.js';
import { toOneLine } from '../../formats/writing.js';
import { setOf } from '../../node/labelled.js';
import { analyseFiles } from '../batch.js';
import { listAll } from '../inputs.js';
import { print, UsageError } from '../messages.js';
import { flagName, type MethodFlags, toRecipe } from '../method.js';
import type { AudioFlags, MatchFlags } from '../options.js';
import { LabelFiles, type Reference } from '../references.js';
import { formatTable } from '../table.js';

interface EvaluateFlags extends MethodFlags, AudioFlags, MatchFlags {
  format: 'text' | 'json';
  collar: number;
  jobs?: number;
}

const RUN_FLAGS = [
  'sensitivity',
  'latency',
  'speakers',
  'minSpeakers',
  'maxSpeakers',
  'voice',
  'nameThreshold',
  'byChannel',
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

/** Scores a method on labelled recordings, or earlier results against true labels. */
export async function evaluate(paths: string[], flags: EvaluateFlags, worker: string): Promise<void> {
  const { tolerance, minTurn, collar, channel, track, jobs } = flags;
  const listed = await listAll(paths);
  const labelFiles = await LabelFiles.open(listed, flags);
  const contents = listed.filter(({ audio, labels, maps }) => audio.length + labels.length > 0 || maps.length === 0);
  const scored: { set: string; counts: Counts }[] = [];
  const score = ({ file, reference, uem, noScore }: Reference & { file: string }, result: Segment[]): void => {
    const counts = countErrors(reference, result, { tolerance, minTurn, collar, uem, noScore });
    scored.push({ set: setOf(file), counts });
  };

  if (contents.length === 2 && contents.every(({ labels }) => labels.length > 0) && contents[1].audio.length === 0) {
    const unused = flags.method === 'neural' ? RUN_FLAGS.find((flag) => flags[flag] !== undefined) : 'method';
    if (unused) throw new UsageError(`${flagName(unused)} does not apply when two sets of labels are compared`);
    for await (const pair of labelFiles.forResults(contents[0].labels, contents[1].labels)) score(pair, pair.result);
  } else {
    const recipe = await toRecipe(flags, Infinity);
    const recordings = await labelFiles.forAudio(contents);
    const files = recordings.map(({ file }) => file);
    for await (const { detection, damage, index } of analyseFiles(
      files,
      { recipe, channel, track },
      { worker, jobs },
    )) {
      if (!damage) score(recordings[index], speakerActivity(detection));
    }
  }
  if (scored.length === 0) return;

  const { sets, mean } = ratesBySet(scored);
  if (flags.format === 'json') return print(`${JSON.stringify({ sets: Object.fromEntries(sets), mean }, null, 2)}\n`);
  print(formatTable([HEADINGS, ...[...sets].map(([set, rates]) => toRow(set, rates)), toRow('mean', mean)]));
}
