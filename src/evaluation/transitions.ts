import { checkNumber } from '../checks.js';
import type { ScorePoint, Segment } from '../events.js';
import type { Interval } from './regions.js';
import { share, sum } from './rates.js';
import { forEachOverlap, joinSegments, orderSegments } from './segments.js';

/** The step from one segment to the next: the distance measured there, and whether the speaker truly changes. */
export interface Transition {
  /** The distance between the two segments. */
  value: number;
  /** Whether the reference gives them different speakers. */
  isChange: boolean;
}

/** What comes of calling every transition above `threshold` a change. */
export interface TransitionPoint {
  /** On the scale of the transitions' values. */
  threshold: number;
  /** Transitions that were wrongly called a change. */
  falseAcceptances: number;
  /** True changes that were missed. */
  falseRejections: number;
  /** How many transitions there are in all. */
  transitions: number;
  /** Kwon and Narayanan's error: false acceptances plus false rejections, per transition. */
  error: number;
}

/** A segment has one voice if that voice fills this share of it, and other voices stay under the second share. */
const MIN_OWN_SHARE = 0.5;
const MAX_OTHER_SHARE = 0.1;

/**
 * The one true speaker of each segment, or `null` if it is mostly not speech, or holds several voices.
 * @param reference The true labels.
 * @param segments The segments found.
 */
export function soleSpeakers(reference: readonly Segment[], segments: readonly Interval[]): (string | null)[] {
  const rows = segments.map(() => new Map<string, number>());
  const numbered = segments.map(({ start, end }, index) => ({ start, end, speaker: String(index) }));
  const turns = joinSegments(orderSegments('reference', reference), 0);
  forEachOverlap(orderSegments('segments', numbered), turns, (segment, { speaker }, length) => {
    const row = rows[Number(segment.speaker)];
    row.set(speaker, (row.get(speaker) ?? 0) + length);
  });
  return segments.map(({ start, end }, index) => {
    const [main, ...others] = [...rows[index]].sort((a, b) => b[1] - a[1]);
    const filled = main !== undefined && main[1] >= MIN_OWN_SHARE * (end - start);
    return filled && sum(others, (other) => other[1]) <= MAX_OTHER_SHARE * (end - start) ? main[0] : null;
  });
}

/**
 * The transitions between successive segments that each hold one voice, as the paper counts them.
 * @param reference The true labels.
 * @param segments The segments found, in order.
 * @param scores The distance of each segment from the one before, timed at its start, as `weighted()` reports it.
 */
export function labelTransitions(
  reference: readonly Segment[],
  segments: readonly Interval[],
  scores: readonly ScorePoint[],
): Transition[] {
  const speakers = soleSpeakers(reference, segments);
  const values = new Map(scores.map(({ time, value }) => [time, value]));
  return segments.flatMap(({ start }, index) => {
    const value = values.get(start);
    if (value === undefined || index === 0 || speakers[index] === null || speakers[index - 1] === null) return [];
    return { value, isChange: speakers[index] !== speakers[index - 1] };
  });
}

/**
 * The errors at each threshold that decides differently, from lowest to highest. Thresholds lie midway between values.
 * @param transitions From {@link labelTransitions}, for one recording or many.
 */
export function transitionCurve(transitions: readonly Transition[]): TransitionPoint[] {
  transitions.forEach(({ value }, i) =>
    checkNumber(`transitions[${i}].value`, value, -Number.MAX_VALUE, Number.MAX_VALUE),
  );
  const ordered = [...transitions].sort((a, b) => a.value - b.value);
  let falseAcceptances = sum(ordered, ({ isChange }) => Number(!isChange));
  let falseRejections = 0;
  const pointAt = (threshold: number): TransitionPoint => {
    const error = share(falseAcceptances + falseRejections, ordered.length);
    return { threshold, falseAcceptances, falseRejections, transitions: ordered.length, error };
  };
  const curve = [pointAt(-Infinity)];
  ordered.forEach(({ value, isChange }, index) => {
    if (isChange) falseRejections++;
    else falseAcceptances--;
    const next = ordered.at(index + 1)?.value;
    if (next !== value) curve.push(pointAt(next === undefined ? value : value / 2 + next / 2));
  });
  return curve;
}

/**
 * The threshold with the lowest error per transition, which is how Kwon and Narayanan set theirs.
 *
 * @param transitions From {@link labelTransitions}, for one recording or many.
 * @example
 * ```ts
 * import { calibrateThreshold } from 'speaker-change/evaluation';
 *
 * const { threshold } = calibrateThreshold([{ value: 1, isChange: false }, { value: 3, isChange: true }]);
 * ```
 */
export function calibrateThreshold(transitions: readonly Transition[]): TransitionPoint {
  if (new Set(transitions.map(({ isChange }) => isChange)).size < 2) {
    throw new RangeError('calibration needs transitions both with and without a change of speaker; label more audio');
  }
  return transitionCurve(transitions).reduce((best, point) => (point.error <= best.error ? point : best));
}
