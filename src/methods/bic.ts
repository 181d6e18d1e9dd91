import { checkInteger, checkNumber, checkOptions } from '../checks.js';
import { TurnScanner } from '../decision/turn-scanner.js';
import { WindowStatistics } from '../decision/window-statistics.js';
import { bicPenalty, createDeltaBic } from '../distances/bic.js';
import type { Method } from '../method.js';
import { GaussianStatistics } from '../models/statistics.js';
import { scanningMethod } from './scanning.js';
import { createUbmCepstrum, UBM_FRONT_END, UBM_VARIANCE_FLOORS } from './ubm-front-end.js';

/** Options of {@link bic}. */
export interface BicOptions {
  /** From 0 to 1. A higher value finds more changes, by lowering the threshold. The default is 0.5. */
  sensitivity?: number;
  /** The weight `λ` of BIC's penalty, at the default sensitivity and where there is no pause. The default is 0.82. */
  penalty?: number;
  /** The number of MFCCs in a frame, from c0 on, up to 24. The default is 13. */
  coefficients?: number;
  /** The share, from 0 to 1, by which the covariances between dimensions shrink towards 0. The default is 0.1. */
  shrinkage?: number;
  /** The most seconds of the present turn's speech that are compared. The default is 10. */
  beforeSeconds?: number;
  /** The most seconds of new speech that they are compared with. With fewer, it decides sooner. The default is 3. */
  afterSeconds?: number;
  /** Seconds between the points that are tried while speech goes on without a pause. The default is 0.4. */
  stepSeconds?: number;
  /** A pause of 2 s or more divides the penalty by this, and a shorter pause by less. The default is 1.6. */
  pauseBoost?: number;
}

/**
 * Makes the method that uses the Bayesian information criterion (BIC). It finds a change where two Gaussians, one for
 * the turn so far and one for the speech that follows, describe the MFCCs better than one does. It needs no trained
 * model, and gives each turn a new label. Its `score` events give the largest `λ` at which BIC would see a change.
 * @param options The sensitivity and other settings.
 * @returns A method for the detector.
 * @example
 * ```ts
 * import { bic, detectSpeakerChanges } from 'speaker-change';
 *
 * declare const samples: Float32Array;
 * const { changes } = detectSpeakerChanges(samples, { sampleRate: 16_000, method: bic({ afterSeconds: 2 }) });
 * ```
 */
export function bic(options: BicOptions = {}): Method {
  const scanning = ['sensitivity', 'beforeSeconds', 'afterSeconds', 'stepSeconds', 'pauseBoost'];
  checkOptions('bic', options, [...scanning, 'penalty', 'coefficients', 'shrinkage']);
  const { sensitivity, beforeSeconds, afterSeconds = 3, stepSeconds, pauseBoost = 1.6, shrinkage = 0.1 } = options;
  const threshold = checkNumber('penalty', options.penalty ?? 0.82, 0, 1000);
  const dimension = checkInteger('coefficients', options.coefficients ?? 13, 1, 24);
  const cepstrum = createUbmCepstrum(0, dimension);
  const likelihoodRatio = createDeltaBic({ penalty: 0, shrinkage, varianceFloor: UBM_VARIANCE_FLOORS.mfcc });
  const features = new Float64Array(dimension);
  const [first, second] = [new GaussianStatistics(dimension), new GaussianStatistics(dimension)];
  return scanningMethod({
    frontEnd: UBM_FRONT_END,
    features: (frame) => cepstrum(frame, features),
    openScanner(report, frameSeconds) {
      const statistics = new WindowStatistics(dimension);
      return new TurnScanner(report, {
        ...{ sensitivity, threshold, beforeSeconds, afterSeconds, stepSeconds, pauseBoost, dimension },
        frameSeconds,
        sensitivityRange: 1.7,
        distance: (before, after) =>
          likelihoodRatio(statistics.of(before, first), statistics.of(after, second)) /
          bicPenalty(dimension, before.count + after.count),
      });
    },
  });
}
