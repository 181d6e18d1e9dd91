// Kwon and Narayanan: the error per transition of four distances, under each reading of the paper.
import { type SegmentDistance, SegmentScanner, type SegmentScannerOptions } from '../../src/decision/index.js';
import * as distances from '../../src/distances/index.js';
import { labelTransitions, soleSpeakers, transitionCurve } from '../../src/evaluation/index.js';
import type { Transition, TransitionPoint } from '../../src/evaluation/index.js';
import { createMfcc, type MfccOptions } from '../../src/features/index.js';
import { type FrontEndOptions, scanningMethod } from '../../src/methods/index.js';
import { resolveWeighted } from '../../src/methods/weighted-settings.js';
import type { GaussianStatistics } from '../../src/models/index.js';
import { type Chart, drawCharts, percent, type Report, resamples, table, tally, verdict } from './report.js';
import { type Recording, type Run, run } from './run.js';

type Preset = 'news' | 'film';

/** What differs from a preset. */
interface Reading {
  frontEnd?: Partial<FrontEndOptions>;
  gate?: FrontEndOptions['gate'];
  cepstrum?: Partial<MfccOptions>;
  scanner?: Partial<SegmentScannerOptions>;
  /** The variance ratios are not scaled to sum to 1. */
  isUnscaled?: boolean;
  /** "Euclidean" takes the root in each dimension: the one reading in which it ranks pairs unlike its square. */
  isCityBlock?: boolean;
}

const READINGS: Record<string, Reading> = {
  preset: {},
  'no lifter': { cepstrum: { lifter: 0 } },
  'lifter 32': { cepstrum: { lifter: 32 } },
  'with c0': { cepstrum: { firstCoefficient: 0 } },
  '8 kHz': { frontEnd: { sampleRate: 8000, frameLength: 160 } },
  '25 ms every 10 ms': { frontEnd: { frameLength: 400, hop: 160 } },
  'no pre-emphasis': { frontEnd: { preEmphasis: 0 } },
  'pauses of 0.3 s': { scanner: { minPause: 0.3 } },
  'silence under 4 dB': { gate: { marginDb: 4 } },
  'silence under 14 dB': { gate: { marginDb: 14 } },
  'no classification': { scanner: { classify: false } },
  'unscaled ratios': { isUnscaled: true },
  'Euclidean as city-block': { isCityBlock: true },
};
const NAMES = ['weighted', 'Mahalanobis', 'Euclidean', 'squared Euclidean'];
const PUBLISHED = { news: [0.061, 0.084, 0.084, 0.068], film: [0.17, 0.213, 0.216, 0.2] };
/** Pairs of distances, of which the paper finds the first better. */
const CLAIMS = [
  [0, 3],
  [0, 1],
  [3, 1],
  [3, 2],
];

function sumOfRatios(a: GaussianStatistics, b: GaussianStatistics): number {
  const total = a.clone().merge(b).variance();
  return total.reduce((sum, variance, j) => sum + variance / (a.varianceAt(j) + b.varianceAt(j)), 0);
}

function distancesOf({ isUnscaled, isCityBlock }: Reading, steepness: number): SegmentDistance[] {
  return [
    (a, b) => distances.fisherWeightedDistance(a, b, { steepness: steepness * (isUnscaled ? sumOfRatios(a, b) : 1) }),
    distances.mahalanobisDistance,
    isCityBlock
      ? (a, b) => a.mean.reduce((sum, x, j) => sum + Math.abs(x - b.mean[j]), 0)
      : distances.euclideanDistance,
    distances.squaredEuclideanDistance,
  ];
}

/** Segments each recording once, and gives the labelled transitions of each distance on each recording. */
function runReading(recordings: Recording[], preset: Preset, reading: Reading): [Run[], Transition[][][]] {
  const settings = resolveWeighted({ preset });
  const frontEnd = { ...settings.frontEnd, gate: { ...settings.frontEnd.gate, ...reading.gate }, ...reading.frontEnd };
  const { sampleRate, frameLength } = frontEnd;
  const found: GaussianStatistics[] = [];
  const comparison = { score: () => 0, remember: (segment: GaussianStatistics) => found.push(segment.clone()) };
  const method = scanningMethod({
    frontEnd,
    features: createMfcc({ ...settings.cepstrum, sampleRate, frameLength, ...reading.cepstrum }),
    openScanner: (report, frameSeconds) =>
      new SegmentScanner(report, { ...settings.scanner, ...reading.scanner, frameSeconds, comparison }),
  });
  const runs = recordings.map((recording) => ({ ...run(method, recording), statistics: found.splice(0) }));
  const transitions = distancesOf(reading, settings.steepness).map((distance) =>
    runs.map(({ recording, segments, scores, statistics }) => {
      const values = scores.map(({ time }, i) => ({ time, value: distance(statistics[i], statistics[i + 1]) }));
      return labelTransitions(recording.reference, segments, values);
    }),
  );
  return [runs, transitions];
}

function lowestError(transitions: Transition[]): TransitionPoint {
  return transitionCurve(transitions).reduce((best, point) => (point.error <= best.error ? point : best));
}

function chartOf(preset: Preset, transitions: Transition[][][]): Chart {
  const curves = transitions.map((byRecording, index) => {
    const all = byRecording.flat();
    const changes = all.filter(({ isChange }) => isChange).length;
    const points = transitionCurve(all).map((point): [number, number] => [
      point.falseRejections / (changes || 1),
      point.falseAcceptances / (all.length - changes || 1),
    ]);
    return { name: NAMES[index], points };
  });
  return { name: `The ${preset} preset`, x: 'Changes rejected', y: 'Other transitions accepted', curves };
}

function reportOnPreset(recordings: Recording[], preset: Preset): { tables: string[]; chart: Chart } {
  const draws = resamples(recordings.length);
  const readings = Object.entries(READINGS).map(([name, reading]) => {
    const [runs, transitions] = runReading(recordings, preset, reading);
    const drawn = transitions.map((lists) => draws.map((draw) => lowestError(draw.flatMap((i) => lists[i])).error));
    const verdicts = CLAIMS.map(([low, high]) => verdict(draws.map((_, i) => drawn[high][i] - drawn[low][i])));
    return { name, runs, transitions, verdicts, best: transitions.map((lists) => lowestError(lists.flat())) };
  });
  const [{ runs, transitions, verdicts, best }] = readings;
  const speakers = runs.flatMap(({ recording, segments }) => soleSpeakers(recording.reference, segments));
  const all = transitions[0].flat();
  const tables = [
    table(
      [`Error per transition, ${preset}`, ...NAMES],
      [
        ['published', ...PUBLISHED[preset].map(percent)],
        ...readings.map(({ name, best }) => [name, ...best.map(({ error }) => percent(error))]),
        ["the preset's best threshold", ...best.map(({ threshold }) => threshold.toPrecision(4))],
      ],
    ),
    table(
      [`Claim on the error, ${preset}`, 'Preset', 'All readings'],
      CLAIMS.map(([low, high], i) => [
        `${NAMES[low]} < ${NAMES[high]}`,
        verdicts[i],
        tally(readings.map(({ name, verdicts }) => [name, verdicts[i]])),
      ]),
    ),
    table(
      [`Segments, ${preset}`, 'Transitions', 'Of which changes', 'Segments not of one voice'],
      [
        [
          'preset',
          String(all.length),
          percent(all.filter(({ isChange }) => isChange).length / all.length),
          percent(speakers.filter((name) => name === null).length / speakers.length),
        ],
      ],
    ),
  ];
  return { tables, chart: chartOf(preset, transitions) };
}

export function reportOnWeighted(recordings: Recording[]): Report {
  const [news, film] = [reportOnPreset(recordings, 'news'), reportOnPreset(recordings, 'film')];
  const svg = drawCharts('Errors of four distances', [news.chart, film.chart]);
  return { tables: [...news.tables, ...film.tables], svg };
}
