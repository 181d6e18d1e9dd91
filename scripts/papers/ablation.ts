// Tests each setting of the default `ubm`, `weighted` and `bic` by leaving out one set of recordings at a time:
// `npm run ablation -- FOLDER...`. Each folder of labelled recordings is a set.
import { Command } from 'commander';
import { complain, print } from '../../src/cli/messages.js';
import { countErrors, ratesBySet } from '../../src/evaluation/index.js';
import { sum } from '../../src/evaluation/rates.js';
import { type Fold, leaveEachOut } from './folds.js';
import { table } from './report.js';
import { readRecordings, type Recording, run } from './run.js';
import { FAMILIES, type Family, type Variant } from './variants.js';

/** Thresholds are tried from one that reports this many changes for each true one, to one that reports the inverse. */
const REPORT_RATIO = 1.8;
const MAX_STEPS = 100;

/** For each threshold that is tried, the F1 on each set. */
function sweep(recordings: Recording[], family: Family, variant: Variant): Map<number, number[]> {
  const points = new Map<number, number[]>();
  for (const direction of [1, -1]) {
    for (let step = Math.min(0, direction), count = 0; count < MAX_STEPS; step += direction, count++) {
      const threshold = family.threshold * family.step ** step;
      const method = variant(threshold);
      const counted = recordings.map((recording) => ({
        set: recording.set,
        counts: countErrors(recording.reference, run(method, recording).segments),
      }));
      const { sets, mean } = ratesBySet(counted);
      points.set(
        threshold,
        [...sets.values()].map(({ f1 }) => f1),
      );
      const ratio = sum(counted, ({ counts }) => counts.hits + counts.falseAlarms) / mean.trueChanges;
      if (ratio ** -direction > REPORT_RATIO) break;
    }
  }
  return points;
}

function heldOut(folds: Fold[]): string[] {
  const values = folds.map((fold) => fold.heldOut);
  return [sum(values, (value) => value) / values.length, ...values].map((value) => value.toFixed(3));
}

async function ablate(folders: string[], { method }: { method?: string[] }): Promise<void> {
  const recordings = await readRecordings(folders);
  const sets = [...new Set(recordings.map(({ set }) => set))];
  if (sets.length < 2) throw new Error('give at least two folders of labelled recordings');
  for (const [name, family] of Object.entries(FAMILIES).filter(([name]) => method?.includes(name) ?? true)) {
    const points = sweep(recordings, family, family.default);
    const folds = leaveEachOut(points);
    const rows = Object.entries(family.without).map(([setting, variant]) => {
      const others = leaveEachOut(sweep(recordings, family, variant));
      const kept = folds.filter(({ tuned }, i) => tuned >= others[i].tuned).length;
      return [`without ${setting}`, ...heldOut(others), `${kept} of ${sets.length}`];
    });
    const thresholds = folds.map(({ threshold }) => threshold.toPrecision(3));
    print(
      `\n${table(
        [`${name}: F1 on the set left out`, 'mean', ...sets, 'folds that keep the setting'],
        [['default', ...heldOut(folds), ''], ['its threshold', '', ...thresholds, ''], ...rows],
      )}`,
    );
  }
}

await new Command('npm run ablation --')
  .description('Tests each setting of the three statistical methods by leaving out one set of recordings at a time.')
  .argument('<folders...>', 'sets of recordings, each beside an RTTM or Audacity label file of its name')
  .option('--method <names...>', 'only these of ubm, weighted and bic')
  .action(ablate)
  .parseAsync()
  .catch(complain);
