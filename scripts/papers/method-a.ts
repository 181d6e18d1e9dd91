// Wu, Lu, Chen and Zhang: false alarms at equal misses, for each distance and feature.
import { findPeaks } from '../../src/decision/index.js';
import { addCounts, bestPoint, countErrors, type CurvePoint, thresholdCurve } from '../../src/evaluation/index.js';
import { type ChangeRates, type MatchOptions, toChangeRates, toRates } from '../../src/evaluation/index.js';
import { sum } from '../../src/evaluation/rates.js';
import type { Method, ScorePoint } from '../../src/core.js';
import { ubm } from '../../src/methods/ubm.js';
import { drawCharts, percent, type Report, table, verdict } from './report.js';
import type { Run, Runs } from './run.js';

const FEATURES = ['lsp', 'mfcc'] as const;
const NAMES = { 'divergence-shape': 'plain', beigi: 'K-means', d1: 'D1', d2: 'D2', d3: 'D3' };
type Distance = keyof typeof NAMES;
const DISTANCES = Object.keys(NAMES) as Distance[];

/** The paper's two comparisons, each from the claimed best to the claimed worst. */
const COMPARISONS: Distance[][] = [
  ['d1', 'beigi', 'divergence-shape'],
  ['d3', 'd1', 'd2'],
];
/** The pairs that those orders imply, the better one first. */
const CLAIMS: Distance[][] = [
  ['d1', 'beigi'],
  ['beigi', 'divergence-shape'],
  ['d1', 'divergence-shape'],
  ['d3', 'd1'],
  ['d1', 'd2'],
  ['d3', 'd2'],
  ['d3', 'divergence-shape'],
];
const MISS_RATES = [0.5, 0.65, 0.8];
const STEP_SECONDS = 0.5;

export function variantsOfA(): [string, Method][] {
  const compared = FEATURES.flatMap((features) =>
    DISTANCES.map((distance): [string, Method] => [
      `${distance} ${features}`,
      ubm({ preset: 'paper', distance, features }),
    ]),
  );
  return [...compared, ['paper', ubm({ preset: 'paper' })]];
}

/** The curve's peaks. Beside a skipped step, there is none. */
function peaksOf(scores: readonly ScorePoint[]): ScorePoint[] {
  const values = scores.map(({ value }) => value);
  return findPeaks(values, { threshold: -Infinity })
    .filter((index) => scores[index + 1].time - scores[index].time < 1.5 * STEP_SECONDS)
    .map((index) => scores[index]);
}

/** Gives the curve over a fixed threshold for any choice of the recordings. */
function sweep(runs: readonly Run[], options: MatchOptions): (indices: readonly number[]) => ChangeRates[] {
  const recordings = runs.map(({ reference, scores }) => ({ reference, candidates: peaksOf(scores) }));
  const thresholds = thresholdCurve(recordings, options).map(({ threshold }) => threshold);
  const curves = recordings.map((recording) => thresholdCurve([recording], { ...options, thresholds }));
  return (indices) =>
    thresholds.map((_, step) => {
      const total = (key: keyof CurvePoint): number => sum(indices, (index) => curves[index][step][key]);
      return toChangeRates({
        hits: total('hits'),
        falseAlarms: total('falseAlarms'),
        trueChanges: total('trueChanges'),
      });
    });
}

/** The fewest false alarms that miss no more than `mdr`; NaN if no threshold finds that many changes. */
function farAt(curve: readonly ChangeRates[], mdr: number): number {
  const rates = curve.filter((point) => point.mdr <= mdr).map(({ far }) => far);
  return rates.length ? Math.min(...rates) : NaN;
}

/** By how much the first curve has fewer false alarms, over the miss rates that both reach. */
function lead(first: readonly ChangeRates[], second: readonly ChangeRates[]): number {
  return sum(MISS_RATES, (mdr) => farAt(second, mdr) - farAt(first, mdr) || 0);
}

export function reportOnA(runs: Runs, options: MatchOptions): Report {
  const final = runs.get('paper') ?? [];
  const all = [...final.keys()];
  const results = FEATURES.map((features) => {
    const feature = features.toUpperCase();
    const curves = Object.fromEntries(
      DISTANCES.map((name) => [name, sweep(runs.get(`${name} ${features}`) ?? [], options)]),
    );
    const rows = DISTANCES.map((name) => {
      const curve = curves[name](all);
      const rates = MISS_RATES.map((mdr) => farAt(curve, mdr));
      return [feature, NAMES[name], ...rates.map(percent), percent(curve[0].mdr), bestPoint(curve).f1.toFixed(2)];
    });
    const claims = CLAIMS.map(([low, high]) => [
      `${NAMES[low]} < ${NAMES[high]}`,
      verdict(all.length, (indices) => lead(curves[low](indices), curves[high](indices))),
    ]);
    const charts = COMPARISONS.map((names) => ({
      name: `${feature}: ${names.map((name) => NAMES[name]).join(', ')}`,
      x: 'Missed changes (MDR)',
      y: 'False alarms (FAR)',
      curves: names.map((name) => ({
        name: NAMES[name],
        points: curves[name](all).map(({ mdr, far }): [number, number] => [mdr, far]),
      })),
    }));
    return { rows, claims, charts };
  });
  const { mdr, far } = toRates(addCounts(final.map((run) => countErrors(run.reference, run.segments, options))));
  const [lsp, mfcc] = results;
  const tables = [
    table(
      ['Feature', 'Distance', ...MISS_RATES.map((rate) => `FAR at MDR ${100 * rate} %`), 'Lowest MDR', 'Best F1'],
      results.flatMap(({ rows }) => rows),
    ),
    table(
      ['Claim on FAR', 'LSP', 'MFCC'],
      lsp.claims.map((row, index) => [...row, mfcc.claims[index][1]]),
    ),
    table(
      ['Final system', 'MDR', 'FAR'],
      [
        ['published', '24.5 %', '36.4 %'],
        ['measured', percent(mdr), percent(far)],
      ],
    ),
  ];
  const charts = results.flatMap((result) => result.charts);
  return { tables: tables.join('\n'), svg: drawCharts('Method A: false alarms against missed changes', charts) };
}
