import { checkNumber, checkOptions } from '../checks.js';
import type { ScorePoint, Segment } from '../events.js';
import { type ChangeCounts, countChanges, trueChanges } from './changes.js';
import { addChangeCounts, type ChangeRates, type MatchOptions, toChangeRates } from './rates.js';

/** The counts and rates of changes at one setting, over all recordings. */
export interface CurvePoint extends Omit<ChangeCounts, 'offsets'>, ChangeRates {}

/** How to draw a {@link thresholdCurve}. */
export interface CurveOptions extends MatchOptions {
  /** The thresholds to try. Default up to 200 that are spread evenly over the candidates' values, and `-Infinity`. */
  thresholds?: readonly number[];
}

/** A labelled recording and the places where a change could be declared, such as the peaks of a score curve. */
export interface ScoredRecording {
  /** The true labels. */
  reference: readonly Segment[];
  /** Each with its time in seconds, and the value that a threshold is compared with. */
  candidates: readonly ScorePoint[];
}

const DEFAULT_THRESHOLDS = 200;

/** Adds the counts of recordings, and divides them. */
export function toCurvePoint(counts: readonly ChangeCounts[]): CurvePoint {
  const { hits, falseAlarms, trueChanges } = addChangeCounts(counts);
  return { hits, falseAlarms, trueChanges, ...toChangeRates({ hits, falseAlarms, trueChanges }) };
}

function spreadThresholds(recordings: readonly ScoredRecording[]): number[] {
  const values = Float64Array.from(recordings.flatMap(({ candidates }) => candidates.map(({ value }) => value))).sort();
  const length = Math.min(values.length, DEFAULT_THRESHOLDS);
  const chosen = Array.from({ length }, (_, index) => values[Math.ceil(((index + 1) * values.length) / length) - 1]);
  return [...new Set([-Infinity, ...chosen])];
}

/**
 * The rates at each threshold, when the candidates above it are reported as changes.
 * @param recordings Candidates with their true labels.
 * @param options Which thresholds to try, and how to score.
 */
export function thresholdCurve(
  recordings: readonly ScoredRecording[],
  options: CurveOptions = {},
): (CurvePoint & {
  /** On the scale of the candidates' values. */
  threshold: number;
})[] {
  checkOptions('thresholdCurve', options, ['tolerance', 'minTurn', 'thresholds']);
  const truths = recordings.map(({ reference }) => trueChanges(reference, options.minTurn));
  return (options.thresholds ?? spreadThresholds(recordings)).map((threshold) => {
    checkNumber('each threshold and value', threshold, -Infinity, Infinity);
    const counts = recordings.map(({ candidates }, index) => {
      const times = candidates.filter(({ value }) => value > threshold).map(({ time }) => time);
      return countChanges(times, truths[index], options.tolerance);
    });
    return { threshold, ...toCurvePoint(counts) };
  });
}

/**
 * The point with the highest F1. Of several, it is the middle one, which leaves most room on both sides.
 * @param curve Points in order of their threshold or sensitivity.
 */
export function bestPoint<Point extends Pick<ChangeRates, 'f1'>>(curve: readonly Point[]): Point {
  if (!curve.length) throw new RangeError('the curve has no points');
  const highest = curve.reduce((most, { f1 }) => Math.max(most, f1), 0);
  const best = curve.filter(({ f1 }) => f1 === highest);
  return best[(best.length - 1) >> 1];
}
