import { calibrateSensitivity, type LabelledRecording } from '../../evaluation/calibration.js';
import { listAll, openNamed } from '../inputs.js';
import { complain, print } from '../messages.js';
import { loadFactory, type MethodFlags, toRecipe } from '../method.js';
import type { AudioFlags, MatchFlags } from '../options.js';
import { minutesHeard, progressLine } from '../progress.js';
import { readReferences } from '../references.js';
import { formatTable } from '../table.js';

interface CalibrateFlags extends MethodFlags, AudioFlags, MatchFlags {
  format: 'text' | 'json';
}

/** Finds the sensitivity that scores best on labelled recordings. */
export async function calibrate(paths: string[], flags: CalibrateFlags): Promise<void> {
  const { name, options } = await toRecipe(flags, Infinity);
  const create = await loadFactory(name);
  const labelled = await readReferences(await listAll(paths), flags);
  if (labelled.length === 0) return;
  async function* open(): AsyncGenerator<LabelledRecording> {
    for (const { file, ...labels } of labelled) {
      const opened = await openNamed(file, flags).catch(complain);
      if (opened) yield { ...opened, ...labels };
    }
  }
  const show = progressLine();
  const result = await calibrateSensitivity((sensitivity) => create({ ...options, sensitivity }), open(), {
    tolerance: flags.tolerance,
    minTurn: flags.minTurn,
    onError: complain,
    onProgress: ({ recordings, seconds }) =>
      show(() => `${recordings} of ${labelled.length} files, ${minutesHeard(seconds)}`),
  });

  if (flags.format === 'json') return print(`${JSON.stringify(result, null, 2)}\n`);
  const rows = result.curve.map(({ sensitivity, hits, falseAlarms, precision, recall, f1 }) => [
    sensitivity.toFixed(2),
    ...[hits, falseAlarms].map(String),
    ...[precision, recall, f1].map((rate) => rate.toFixed(3)),
  ]);
  print(formatTable([['sensitivity', 'found', 'false', 'precision', 'recall', 'f1'], ...rows]));
  const { f1, trueChanges } = result.rates;
  print(`\nUse --sensitivity ${result.sensitivity} (F1 ${f1.toFixed(3)} on these ${trueChanges} changes).\n`);
}
