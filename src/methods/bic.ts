import { checkNumber, checkOptions } from '../checks.js';
import { PauseSegmenter } from '../decision/pauses.js';
import { SpeechGate } from '../decision/speech-gate.js';
import { createDeltaBic } from '../distances/bic.js';
import { sigmoid } from '../distances/weighted.js';
import { energy } from '../features/energy.js';
import { createMfcc } from '../features/mfcc.js';
import { type Method, speakerLabel } from '../method.js';
import { GaussianStatistics } from '../models/statistics.js';
import { PreEmphasis } from '../signal/pre-emphasis.js';

export interface BicMethodOptions {
  /** From 0 to 1, default 0.5: higher finds more changes. */
  sensitivity?: number;
}

/** Finds changes by the Bayesian information criterion between neighbouring stretches of speech. */
export function bic(options: BicMethodOptions = {}): Method {
  checkOptions('bic', options, ['sensitivity']);
  const distance = createDeltaBic({ penalty: 1.5 - checkNumber('sensitivity', options.sensitivity ?? 0.5, 0, 1) });
  const mfcc = createMfcc({ sampleRate: 8000, frameLength: 160, coefficients: 12, firstCoefficient: 1 });
  return {
    sampleRate: 8000,
    open(report) {
      const emphasis = new PreEmphasis();
      const gate = new SpeechGate({ frameSeconds: 0.02 });
      const frame = new Float32Array(160);
      const features = new Float64Array(12);
      const turn = new GaussianStatistics(12);
      let turns = 0;
      const segmenter = new PauseSegmenter(
        { frameSeconds: 0.02, maxPause: 2, maxSegment: 10 },
        () => new GaussianStatistics(12),
        ({ start, end }, statistics) => {
          const gain = distance(turn, statistics);
          if (turns > 0) report.score(start, gain);
          if (turns === 0 || gain > 0) {
            turns++;
            turn.clear();
          }
          turn.merge(statistics);
          report.start(start, speakerLabel(turns - 1), sigmoid(gain / 100));
          report.stop(end);
        },
      );
      return {
        push(block) {
          if (block.length < frame.length) return;
          segmenter.push(gate.push(energy(emphasis.process(block, frame))))?.add(mfcc(frame, features));
          report.settle(segmenter.settledUntil);
        },
        end: () => segmenter.end(),
      };
    },
  };
}
