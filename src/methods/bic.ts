import { checkInteger, checkNumber, checkOptions } from '../checks.js';
import { TurnScanner } from '../decision/turn-scanner.js';
import { WindowStatistics } from '../decision/window-statistics.js';
import { bicPenalty, createDeltaBic } from '../distances/bic.js';
import type { Method } from '../method.js';
import { GaussianStatistics } from '../models/statistics.js';
import { scanningMethod } from './scanning.js';
import { createCepstrum, FRAME_SECONDS, MIN_VARIANCE } from './ubm-front-end.js';

export interface BicOptions {
  /** From 0 to 1, default 0.5: higher finds more changes. */
  sensitivity?: number;
  /** BIC's `λ` at the default sensitivity, where there is no pause. Default 0.82. */
  penalty?: number;
  /** MFCCs in a frame, c0 among them. Default 13. */
  coefficients?: number;
  /** From 0 to 1, default 0.1: the share by which covariances shrink toward their diagonal. */
  shrinkage?: number;
  /** The most seconds of the present turn's speech that are compared. Default 10. */
  beforeSeconds?: number;
  /** The most seconds of new speech that they are compared with. Fewer decide sooner. Default 3. */
  afterSeconds?: number;
  /** Seconds between the points that are tried while speech goes on without a pause. Default 0.4. */
  stepSeconds?: number;
  /** A pause divides the penalty by up to this as it nears 2 s. Default 1.6. */
  pauseBoost?: number;
}

/**
 * Finds a change where two full Gaussians, for the turn so far and for the speech that follows, beat one by the
 * Bayesian information criterion. It needs no trained model. Its curve is the largest `λ` at which they would.
 */
export function bic(options: BicOptions = {}): Method {
  const scanning = ['sensitivity', 'beforeSeconds', 'afterSeconds', 'stepSeconds', 'pauseBoost'];
  checkOptions('bic', options, [...scanning, 'penalty', 'coefficients', 'shrinkage']);
  const { sensitivity, beforeSeconds, afterSeconds = 3, stepSeconds, pauseBoost = 1.6, shrinkage = 0.1 } = options;
  const threshold = checkNumber('penalty', options.penalty ?? 0.82, 0, 1000);
  const dimension = checkInteger('coefficients', options.coefficients ?? 13, 1, 24);
  const cepstrum = createCepstrum(0, dimension);
  const likelihoodRatio = createDeltaBic({ penalty: 0, shrinkage, varianceFloor: MIN_VARIANCE.mfcc });
  const features = new Float64Array(dimension);
  const [first, second] = [new GaussianStatistics(dimension), new GaussianStatistics(dimension)];
  return scanningMethod(
    (frame) => cepstrum(frame, features),
    (report) => {
      const statistics = new WindowStatistics(dimension);
      return new TurnScanner(report, {
        ...{ sensitivity, threshold, beforeSeconds, afterSeconds, stepSeconds, pauseBoost, dimension },
        frameSeconds: FRAME_SECONDS,
        sensitivityRange: 1.7,
        distance: (before, after) =>
          likelihoodRatio(statistics.of(before, first), statistics.of(after, second)) /
          bicPenalty(dimension, before.count + after.count),
      });
    },
  );
}
