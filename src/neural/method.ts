import type { Method } from '../method.js';
import { Encoder, FRAME_SAMPLES } from './encoder.js';
import { FrameStream } from './frame-stream.js';
import { SAMPLE_RATE } from './front-end.js';
import { checkNeuralOptions, type NeuralOptions } from './options.js';

export type { NeuralOptions } from './options.js';

/**
 * The learned method: it finds speech and overlap, follows each voice, and knows one that returns.
 * @param options The latency, and what you know of the speakers.
 * @example
 * ```ts
 * import { neural, SpeakerChangeDetector } from 'speaker-change';
 *
 * const detector = new SpeakerChangeDetector({ sampleRate: 16_000, method: neural({ latency: 1, maxSpeakers: 2 }) });
 * ```
 */
export function neural(options: NeuralOptions = {}): Method {
  const checked = checkNeuralOptions('neural', options, 2);
  return {
    sampleRate: SAMPLE_RATE,
    blockSize: FRAME_SAMPLES,
    open(report, context) {
      const stream = new FrameStream(checked, report, context?.isResumed ?? false);
      const encoder = new Encoder((frame) => stream.push(frame));
      return {
        push: (block) => encoder.push(block),
        end(): void {
          encoder.end();
          stream.end();
        },
        voices: () => stream.voices(),
        refine: (reporter) => stream.refine(reporter),
        keepsHistory: checked.history,
      };
    },
  };
}
