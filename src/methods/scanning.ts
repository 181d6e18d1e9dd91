import type { Method, Reporter } from '../method.js';
import type { Vector } from '../signal/vector.js';
import { FRAME_LENGTH, FrontEnd, UBM_SAMPLE_RATE } from './ubm-front-end.js';

interface Scanner {
  push(frame: Vector | undefined): void;
  end(): void;
}

const NO_REPORTS: Reporter = { start() {}, stop() {}, overlap() {}, score() {}, settle() {} };

/** The method that gives a scanner the features of each frame of speech. */
export function scanningMethod(
  extract: (frame: Float32Array) => Vector,
  openScanner: (report: Reporter) => Scanner,
): Method {
  // The scanner checks its options, and a bad one must be refused now rather than when a stream opens.
  openScanner(NO_REPORTS);
  return {
    sampleRate: UBM_SAMPLE_RATE,
    blockSize: FRAME_LENGTH,
    open(report) {
      const frontEnd = new FrontEnd();
      const scanner = openScanner(report);
      return {
        push(block) {
          if (block.length === FRAME_LENGTH) scanner.push(frontEnd.push(block) ? extract(frontEnd.frame) : undefined);
        },
        end: () => scanner.end(),
      };
    },
  };
}
