import { euclideanDistance, squaredEuclideanDistance } from '../distances/euclidean.js';
import { fisherWeightedDistance, mahalanobisDistance } from '../distances/weighted.js';
import { GaussianStatistics } from '../models/statistics.js';
import { FRAME_SECONDS, type WeightedSettings } from './weighted-settings.js';

/** Scores each speech segment of a stream against what came before it. */
export interface Comparison {
  /** @param pause Seconds since the speech before. */
  score(segment: GaussianStatistics, pause: number): number;
  /** Makes the segment part of the past. */
  remember(segment: GaussianStatistics, isChange: boolean): void;
}

type Distance = (a: GaussianStatistics, b: GaussianStatistics) => number;

/** A turn is remembered with the weight of at most this many frames, so that it follows a voice that drifts. */
const TURN_FRAMES = 6 / FRAME_SECONDS;
/** Speakers change more often at longer pauses, up to this many seconds. */
const LONGEST_PAUSE = 1.5;
const PAUSE_POWER = 0.3;
const RETURN_POWER = 0.5;

/** Empty statistics for the method's cepstra. */
export function createStatistics({ cepstrum }: WeightedSettings): GaussianStatistics {
  return new GaussianStatistics(cepstrum.coefficients, { covariance: 'diagonal' });
}

function createDistance({ distance, steepness, cepstrum }: WeightedSettings): Distance {
  if (distance === 'mahalanobis') return mahalanobisDistance;
  if (distance === 'euclidean') return (a, b) => euclideanDistance(a.mean, b.mean);
  if (distance === 'squared-euclidean') return (a, b) => squaredEuclideanDistance(a.mean, b.mean);
  const weights = new Float64Array(cepstrum.coefficients);
  return (a, b) => fisherWeightedDistance(a, b, steepness, weights);
}

/** As published: the plain distance from the segment before. */
export function compareWithSegment(settings: WeightedSettings): Comparison {
  const distance = createDistance(settings);
  const previous = createStatistics(settings);
  return {
    score: (segment) => distance(previous, segment),
    remember: (segment) => void previous.clear().merge(segment),
  };
}

/**
 * The distance from the whole turn so far. It counts for more when both sides are long, when the pause is long, and
 * when the segment is more like the turn before, as it is when two people talk.
 */
export function compareWithTurn(settings: WeightedSettings): Comparison {
  const distance = createDistance(settings);
  const [turn, earlier, copy] = [0, 1, 2].map(() => createStatistics(settings));
  // Squared distances that are due to chance fall as 1 / length.
  const evidence = (a: GaussianStatistics, b: GaussianStatistics): number =>
    distance(a, b) * ((FRAME_SECONDS * a.count * b.count) / (a.count + b.count)) ** (1 / settings.power);
  return {
    score(segment, pause) {
      const value = evidence(turn, segment);
      const returning = earlier.count ? Math.max(1, value / Math.max(1e-9, evidence(earlier, segment))) : 1;
      return (
        value * returning ** RETURN_POWER * (Math.min(pause, LONGEST_PAUSE) + 0.1) ** (PAUSE_POWER / settings.power)
      );
    },
    remember(segment, isChange) {
      if (isChange) earlier.clear().merge(turn);
      const kept = isChange ? 0 : Math.min(1, TURN_FRAMES / turn.count);
      copy.clear().merge(turn, kept);
      turn.clear().merge(copy).merge(segment);
    },
  };
}
