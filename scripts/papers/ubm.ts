// Wu, Lu, Chen and Zhang: false alarms at equal misses, for each distance, feature and reading of the paper.
import type { ScorePoint } from '../../src/core.js';
import { DynamicThreshold, findPeaks } from '../../src/decision/index.js';
import { addChangeCounts, bestPoint, type ChangeRates, countChanges } from '../../src/evaluation/index.js';
import { type MatchOptions, reportedChanges, thresholdCurve } from '../../src/evaluation/index.js';
import { toChangeRates, trueChanges } from '../../src/evaluation/index.js';
import { sum } from '../../src/evaluation/rates.js';
import { FEATURES, type UbmFeature } from '../../src/methods/ubm-front-end.js';
import { ubm } from '../../src/methods/ubm.js';
import { type Chart, drawCharts, percent, type Report, resamples, table, tally, verdict } from './report.js';
import { type Recording, type Run, run } from './run.js';
import { type Measure, type MeasuredRun, type Reading, runReading } from './ubm-readings.js';

const DISTANCES: Measure[] = ['plain', 'K-means', 'D1', 'D2', 'D3'];
/** The paper's two comparisons, each from the claimed best to the claimed worst. */
const COMPARISONS: Measure[][] = [
  ['D1', 'K-means', 'plain'],
  ['D3', 'D1', 'D2'],
];
/** Pairs that those orders imply, the better one first. */
const CLAIMS: Measure[][] = [
  ['D1', 'K-means'],
  ['K-means', 'plain'],
  ['D3', 'D1'],
  ['D1', 'D2'],
  ['D3', 'plain'],
];
const READINGS: Record<string, Reading> = {
  preset: {},
  'overlapping windows': { windows: 'overlapping' },
  'shrinkage 0': { shrinkage: 0 },
  'shrinkage 0.3': { shrinkage: 0.3 },
  'diagonal covariances': { shrinkage: 1 },
  'silence under 3 dB': { frontEnd: { gate: { marginDb: 3 } } },
  'silence under 15 dB': { frontEnd: { gate: { marginDb: 15 } } },
};
/** The paper names no tolerance, and says that it misses turns shorter than a window. */
const LENIENT: MatchOptions = { tolerance: 1.5, minTurn: 3 };
const MISS_RATES = [0.5, 0.65, 0.8];
const STEP_SECONDS = 0.5;

/** The rates at each fixed threshold, on the recordings with these indices. */
type Sweep = (indices: readonly number[]) => ChangeRates[];

function curveOf({ scores, steps }: MeasuredRun, feature: UbmFeature, measure: Measure): ScorePoint[] {
  return scores.map(({ time }, i) => ({ time, value: steps[i][feature][measure] }));
}

/** The curve's peaks. Before a skipped step, there is none. */
function peaksOf(scores: readonly ScorePoint[]): ScorePoint[] {
  const values = scores.map(({ value }) => value);
  return findPeaks(values, { threshold: -Infinity })
    .filter((index) => scores[index + 1].time - scores[index].time < 1.5 * STEP_SECONDS)
    .map((index) => scores[index]);
}

function sweep(runs: readonly MeasuredRun[], feature: UbmFeature, measure: Measure, options: MatchOptions): Sweep {
  const recordings = runs.map((run) => ({
    reference: run.recording.reference,
    candidates: peaksOf(curveOf(run, feature, measure)),
  }));
  const thresholds = thresholdCurve(recordings, options).map(({ threshold }) => threshold);
  const curves = recordings.map((recording) => thresholdCurve([recording], { ...options, thresholds }));
  return (indices) =>
    thresholds.map((_, step) => {
      const total = { hits: 0, falseAlarms: 0, trueChanges: 0 };
      for (const index of indices) {
        total.hits += curves[index][step].hits;
        total.falseAlarms += curves[index][step].falseAlarms;
        total.trueChanges += curves[index][step].trueChanges;
      }
      return toChangeRates(total);
    });
}

/** At each of the miss rates, the fewest false alarms that miss no more; NaN if no threshold finds that many changes. */
function falseAlarmRates(curve: readonly ChangeRates[]): number[] {
  return MISS_RATES.map((mdr) => {
    const rates = curve.filter((point) => point.mdr <= mdr).map(({ far }) => far);
    return rates.length ? Math.min(...rates) : NaN;
  });
}

/** The curve of each distance, and the verdict on each claim, for one feature. */
function compareDistances(
  runs: readonly MeasuredRun[],
  feature: UbmFeature,
  options: MatchOptions,
): { curves: Record<string, ChangeRates[]>; verdicts: string[] } {
  const draws = resamples(runs.length);
  const curves: Record<string, ChangeRates[]> = {};
  const drawn: Record<string, number[][]> = {};
  for (const name of [...DISTANCES, 'random third' as const]) {
    const curveOn = sweep(runs, feature, name, options);
    curves[name] = curveOn([...runs.keys()]);
    drawn[name] = draws.map((indices) => falseAlarmRates(curveOn(indices)));
  }
  // Only the miss rates that both distances reach count.
  const lead = (low: number[], high: number[]): number => sum([...low.keys()], (i) => high[i] - low[i] || 0);
  const verdicts = CLAIMS.map(([low, high]) => verdict(draws.map((_, i) => lead(drawn[low][i], drawn[high][i]))));
  return { curves, verdicts };
}

/** MDR, FAR and F1 of the reported changes, then the F1 of as many reports at even intervals. */
function finalRates(runs: readonly Run[], options: MatchOptions): string[] {
  const rate = (timesOf: (run: Run) => number[]): ChangeRates => {
    const counts = runs.map((run) =>
      countChanges(timesOf(run), trueChanges(run.recording.reference, options.minTurn), options.tolerance),
    );
    return toChangeRates(addChangeCounts(counts));
  };
  const { mdr, far, f1 } = rate(({ segments }) => reportedChanges(segments));
  const chance = rate(({ segments, recording }) =>
    reportedChanges(segments).map((_, i, all) => ((i + 0.5) * recording.seconds) / all.length),
  );
  return [percent(mdr), percent(far), f1.toFixed(2), chance.f1.toFixed(2)];
}

function median(values: number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1];
}

/** Figures that show why D3 seldom passes the dynamic threshold. */
function diagnose(runs: readonly MeasuredRun[], feature: UbmFeature, options: MatchOptions): string[] {
  const steps = runs.flatMap((run) => run.steps.map((step) => step[feature]));
  const lifts = runs.flatMap((run) => {
    const recentMean = new DynamicThreshold({ factor: 1 });
    const curve = curveOf(run, feature, 'D3').map(({ time, value }) => {
      const lift = value / recentMean.value;
      recentMean.push(value);
      return { time, lift };
    });
    const tolerance = options.tolerance ?? 0.5;
    return trueChanges(run.recording.reference, options.minTurn).changes.flatMap(({ start, end }) => {
      const near = curve.filter(({ time }) => time >= start - tolerance && time <= end + tolerance);
      return near.length ? Math.max(...near.map(({ lift }) => lift)) : [];
    });
  });
  return [
    String(median(steps.map(({ frames }) => frames))),
    percent(median(steps.map((step) => step.shuffled / step.D3))),
    median(lifts).toFixed(2),
    percent(lifts.filter((lift) => lift > 1.8).length / lifts.length),
  ];
}

function chartsOf(feature: UbmFeature, curves: Record<string, ChangeRates[]>): Chart[] {
  return COMPARISONS.map((names) => ({
    name: `${feature.toUpperCase()}: ${names.join(', ')}`,
    x: 'Missed changes (MDR)',
    y: 'False alarms (FAR)',
    curves: names.map((name) => ({ name, points: curves[name].map(({ mdr, far }): [number, number] => [mdr, far]) })),
  }));
}

export function reportOnUbm(recordings: Recording[], options: MatchOptions, more: Record<string, Reading>): Report {
  const measured = Object.entries({ ...READINGS, ...more }).map(([name, reading]) => ({
    name,
    runs: runReading(recordings, reading),
    options,
  }));
  const lenient = measured.slice(0, 2).map(({ name, runs }) => ({ name: `${name}, lenient`, runs, options: LENIENT }));
  const readings = [...measured, ...lenient].map((reading) => ({
    ...reading,
    features: FEATURES.map((feature) => compareDistances(reading.runs, feature, reading.options)),
  }));
  const [preset] = readings;
  const histories = [10, 40].map((history) => {
    const method = ubm({ preset: 'paper', threshold: { factor: 1.8, history } });
    return { name: `M = ${history}`, runs: recordings.map((recording) => run(method, recording)), options };
  });
  const labels = FEATURES.map((feature) => feature.toUpperCase());
  const measures = Object.keys(preset.features[0].curves);
  const tables = [
    table(
      ['Feature', 'Distance', ...MISS_RATES.map((rate) => `FAR at MDR ${100 * rate} %`)],
      preset.features.flatMap(({ curves }, i) =>
        measures.map((name) => [labels[i], name, ...falseAlarmRates(curves[name]).map(percent)]),
      ),
    ),
    table(
      ['Best F1, LSP / MFCC', ...measures],
      readings.map(({ name, features }) => [
        name,
        ...measures.map((measure) =>
          features.map(({ curves }) => bestPoint(curves[measure]).f1.toFixed(2)).join(' / '),
        ),
      ]),
    ),
    table(
      ['Claim on FAR', ...labels.flatMap((label) => [`${label}, preset`, `${label}, all readings`])],
      CLAIMS.map((claim, i) => [
        claim.join(' < '),
        ...FEATURES.flatMap((_, f) => [
          preset.features[f].verdicts[i],
          tally(readings.map(({ name, features }) => [name, features[f].verdicts[i]])),
        ]),
      ]),
    ),
    table(
      ['Final system', 'MDR', 'FAR', 'F1', 'F1 by chance'],
      [
        ['published', '24.5 %', '36.4 %', '', ''],
        ...[...readings, ...histories].map(({ name, runs, options }) => [name, ...finalRates(runs, options)]),
      ],
    ),
    table(
      ['D3', 'Frames in a third', 'Left after shuffling', 'At a change, over the recent mean', 'Changes over 1.8'],
      FEATURES.map((feature, i) => [labels[i], ...diagnose(preset.runs, feature, options)]),
    ),
  ];
  const charts = FEATURES.flatMap((feature, i) => chartsOf(feature, preset.features[i].curves));
  return { tables, svg: drawCharts('False alarms against missed changes', charts) };
}
