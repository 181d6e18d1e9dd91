import { checkOptions } from '../checks.js';
import { checkFunction } from '../signal/check-function.js';
import type { FrameAudio } from '../decision/segment-scanner.js';
import type { Method, Reporter } from '../method.js';
import type { Vector } from '../signal/vector.js';
import { type FrameFeatures, FrontEnd, type FrontEndOptions } from './front-end.js';

/** Decides where the speaker changes in one stream of frames. `speaker-change/decision` has three. */
export interface Scanner {
  /**
   * Takes the next frame.
   * @param features Its features, or `undefined` if it is not speech. The array may be reused.
   * @param audio Its samples and energy.
   */
  push(features: Vector | undefined, audio: FrameAudio): void;
  /** Reports what is left at the end of the stream. */
  end(): void;
}

/** The three stages of a {@link scanningMethod}. */
export interface ScanningOptions {
  /** The framing, the pre-emphasis and the speech gate. The detector resamples its input to this `sampleRate`. */
  frontEnd: FrontEndOptions;
  /** Computes the features of a frame of speech. All streams share it, so it must keep nothing between calls. */
  features: FrameFeatures;
  /**
   * Makes the scanner for one stream.
   * @param report Where the scanner sends its findings.
   * @param frameSeconds Seconds from one frame to the next.
   */
  openScanner(report: Reporter, frameSeconds: number): Scanner;
}

const NO_REPORTS: Reporter = { start() {}, stop() {}, overlap() {}, score() {}, settle() {} };

/**
 * Joins a front end, a feature extractor and a scanner into a method. `ubm`, `weighted` and `bic` are all made this way.
 * It opens one scanner at once, so that a bad option is refused before any audio arrives.
 * @param options The three stages.
 * @returns A method for the detector.
 * @example
 * ```ts
 * import { TurnScanner } from 'speaker-change/decision';
 * import { mahalanobisDistance } from 'speaker-change/distances';
 * import { createMfcc } from 'speaker-change/features';
 * import { scanningMethod } from 'speaker-change/methods';
 *
 * const frontEnd = { sampleRate: 8000, frameLength: 200 };
 * const method = scanningMethod({
 *   frontEnd,
 *   features: createMfcc({ ...frontEnd, firstCoefficient: 1, coefficients: 13 }),
 *   openScanner: (report, frameSeconds) =>
 *     new TurnScanner(report, {
 *       frameSeconds,
 *       dimension: 13,
 *       distance: (before, after) => mahalanobisDistance(before.frames(), after.frames()),
 *       threshold: 2,
 *     }),
 * });
 * ```
 */
export function scanningMethod(options: ScanningOptions): Method {
  checkOptions('scanningMethod', options, ['frontEnd', 'features', 'openScanner']);
  const { features, openScanner } = options;
  checkFunction('features', features);
  checkFunction('openScanner', openScanner);
  const { hop, frameSeconds } = new FrontEnd(options.frontEnd);
  const settings = { ...options.frontEnd };
  checkFunction('the push of what openScanner returns', openScanner(NO_REPORTS, frameSeconds)?.push);
  return {
    sampleRate: settings.sampleRate,
    blockSize: hop,
    open(report) {
      const frontEnd = new FrontEnd(settings);
      const scanner = openScanner(report, frameSeconds);
      return {
        push(block) {
          if (block.length === hop)
            scanner.push(frontEnd.push(block) ? features(frontEnd.samples) : undefined, frontEnd);
        },
        end: () => scanner.end(),
      };
    },
  };
}
