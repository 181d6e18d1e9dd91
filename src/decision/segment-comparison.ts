import { checkNumber, checkOptions } from '../checks.js';
import type { GaussianStatistics } from '../models/statistics.js';
import { checkFunction } from '../signal/check-function.js';

/**
 * Measures how unlike two stretches of speech are.
 * @param before The statistics of the earlier speech.
 * @param after The statistics of the later speech.
 * @returns A finite number of 0 or more.
 */
export type SegmentDistance = (before: GaussianStatistics, after: GaussianStatistics) => number;

/** Scores each speech segment of one stream against what came before it. A {@link SegmentScanner} calls it. */
export interface SegmentComparison {
  /**
   * Scores a segment. It is not called for the first one.
   * @param segment The statistics of its frames. They are reused, so copy what you keep.
   * @param pause Seconds since the speech before it ended.
   */
  score(segment: GaussianStatistics, pause: number): number;
  /**
   * Makes the segment part of the past.
   * @param segment The same statistics.
   * @param isChange Whether it began a new turn.
   */
  remember(segment: GaussianStatistics, isChange: boolean): void;
}

/** Options of {@link compareWithTurn}. An exponent of 0 turns its factor off. The defaults suit a squared distance. */
export interface TurnComparisonOptions {
  /** Seconds from one frame to the next. */
  frameSeconds: number;
  /** The earlier segments of a turn weigh as much as this many seconds of speech at most. The default is 6. */
  turnSeconds?: number;
  /** The exponent of `t1 t2 / (t1 + t2)`, for the seconds of speech on each side. The default is 1. */
  lengthExponent?: number;
  /** The exponent of `min(pause, 1.5) + 0.1`, for the seconds of pause before the segment. The default is 0.3. */
  pauseExponent?: number;
  /** The exponent of how many times closer the segment is to the previous turn, if it is closer. The default is 0.5. */
  returnExponent?: number;
}

/** Speakers change more often at longer pauses, up to this many seconds. */
const LONGEST_PAUSE = 1.5;

/**
 * Compares each segment with the one before it, as Kwon and Narayanan do.
 * @param distance The distance between two segments.
 * @returns The state for one stream.
 * @example
 * ```ts
 * import { compareWithSegment } from 'speaker-change/decision';
 * import { fisherWeightedDistance } from 'speaker-change/distances';
 *
 * const comparison = compareWithSegment((before, after) => fisherWeightedDistance(before, after, { steepness: 200 }));
 * ```
 */
export function compareWithSegment(distance: SegmentDistance): SegmentComparison {
  checkFunction('distance', distance);
  let previous: GaussianStatistics | undefined;
  return {
    score: (segment) => (previous ? distance(previous, segment) : 0),
    remember: (segment) => void (previous = previous?.clear().merge(segment) ?? segment.clone()),
  };
}

/**
 * Compares each segment with the whole turn so far, as `weighted()` does by default. The distance counts for more when
 * both sides are long, when the pause is long, and when the segment is closer to the previous turn than to this one.
 * @param distance The distance between the turn and the segment.
 * @param options The frame rate, and the strength of each factor.
 * @returns The state for one stream.
 * @example
 * ```ts
 * import { compareWithTurn } from 'speaker-change/decision';
 * import { mahalanobisDistance } from 'speaker-change/distances';
 *
 * const comparison = compareWithTurn(mahalanobisDistance, { frameSeconds: 0.02, returnExponent: 0 });
 * ```
 */
export function compareWithTurn(distance: SegmentDistance, options: TurnComparisonOptions): SegmentComparison {
  checkFunction('distance', distance);
  const known = ['frameSeconds', 'turnSeconds', 'lengthExponent', 'pauseExponent', 'returnExponent'];
  checkOptions('compareWithTurn', options, known);
  const frameSeconds = checkNumber('frameSeconds', options.frameSeconds, 0.001, 1);
  const turnFrames = checkNumber('turnSeconds', options.turnSeconds ?? 6, 0, Infinity) / frameSeconds;
  const lengthExponent = checkNumber('lengthExponent', options.lengthExponent ?? 1, 0, 4);
  const pauseExponent = checkNumber('pauseExponent', options.pauseExponent ?? 0.3, 0, 4);
  const returnExponent = checkNumber('returnExponent', options.returnExponent ?? 0.5, 0, 4);
  let turn: GaussianStatistics | undefined;
  let previousTurn: GaussianStatistics | undefined;
  // Squared distances that are due to chance fall as 1 / length.
  const weighed = (a: GaussianStatistics, b: GaussianStatistics): number =>
    distance(a, b) * ((frameSeconds * a.count * b.count) / (a.count + b.count)) ** lengthExponent;
  return {
    score(segment, pause) {
      const value = turn ? weighed(turn, segment) : 0;
      const closer = previousTurn ? Math.max(1, value / Math.max(1e-9, weighed(previousTurn, segment))) : 1;
      return value * closer ** returnExponent * (Math.min(pause, LONGEST_PAUSE) + 0.1) ** pauseExponent;
    },
    remember(segment, isChange) {
      if (isChange) previousTurn = turn;
      const next = segment.clone();
      turn = turn && !isChange ? next.merge(turn, Math.min(1, turnFrames / turn.count)) : next;
    },
  };
}
