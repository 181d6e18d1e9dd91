import { createMelPowers } from '../features/mel-powers.js';
import type { Method, MethodStream } from '../method.js';
import { ENCODER_DELAY, FRAME_SAMPLES } from '../neural/encoder.js';
import { createFramer, createFrontEnd, FFT_SIZE, SAMPLE_RATE } from '../neural/front-end.js';
import { ChannelTracker } from './tracker.js';

let toMel: ((samples: Float32Array) => Float64Array) | undefined;

function createToMel(): (samples: Float32Array) => Float64Array {
  const { spectrum, bank } = createFrontEnd();
  const melPowers = createMelPowers(bank, FFT_SIZE);
  const power = new Float64Array(FFT_SIZE / 2 + 1);
  return (samples) => melPowers(spectrum(samples, power));
}

function openSpectra(onSpectrum: (mel: Float64Array) => void): MethodStream {
  const framer = createFramer((samples) => onSpectrum((toMel ??= createToMel())(samples)));
  return {
    push: (block) => framer.push(block),
    end: () => framer.push(new Float32Array(ENCODER_DELAY * FRAME_SAMPLES)),
  };
}

/**
 * A method for each channel of one stream, so that each is resampled and timed as mono audio is. The others queue their
 * spectra, and `first`, which must get its audio last, takes them out and reports for all.
 * @param names The speaker of each channel.
 */
export function createChannelMethods(names: readonly string[]): { first: Method; others: Method[] } {
  const queues = names.slice(1).map((): Float64Array[] => []);
  const toMethod = (open: Method['open']): Method => ({ sampleRate: SAMPLE_RATE, blockSize: FRAME_SAMPLES, open });
  return {
    others: queues.map((queue) => toMethod(() => openSpectra((mel) => queue.push(mel)))),
    first: toMethod((report) => {
      const tracker = new ChannelTracker(names, report);
      let taken = 0;
      const spectra = openSpectra((mel) => {
        tracker.push([mel, ...queues.map((queue) => queue[taken])]);
        if (++taken < queues[0].length) return;
        for (const queue of queues) queue.length = 0;
        taken = 0;
      });
      return {
        push: spectra.push,
        end(): void {
          spectra.end();
          tracker.end();
        },
      };
    }),
  };
}
