import { checkNumber, checkOptions } from '../checks.js';
import { ResamplingQueue } from './resampler-queue.js';
import { checkSamples, joinChunks } from './samples.js';

/** The two rates of a conversion. */
export interface ResamplerOptions {
  /** The rate of the input, from 4,000 to 384,000 Hz. It need not be a whole number. */
  inputRate: number;
  /** The rate of the output, in the same range. */
  outputRate: number;
}

const BLOCK_SIZE = 2048;

/**
 * Changes the sample rate of a stream with a polyphase filter. Output sample `n` lies at exactly `n / outputRate`
 * seconds, and does not depend on how the input was cut. The response is flat to 0.9 of the lower Nyquist frequency,
 * and whatever would alias into that band is 60 dB down. The look-ahead is about 20 samples of the lower rate. Equal
 * rates pass through unchanged.
 * @example
 * ```ts
 * import { Resampler } from 'speaker-change/signal';
 *
 * const resampler = new Resampler({ inputRate: 48_000, outputRate: 16_000 });
 * const most = resampler.push(new Float32Array(4800));
 * console.log(most.length + resampler.end().length); // 1600
 * ```
 */
export class Resampler {
  private readonly queue: ResamplingQueue;
  private readonly gain: number;
  private ended = false;

  /** @param options The two rates. */
  constructor(options: ResamplerOptions) {
    checkOptions('Resampler', options, ['inputRate', 'outputRate']);
    const inputRate = checkNumber('inputRate', options.inputRate, 4000, 384_000);
    const outputRate = checkNumber('outputRate', options.outputRate, 4000, 384_000);
    this.queue = new ResamplingQueue(inputRate, outputRate, BLOCK_SIZE);
    this.gain = outputRate / inputRate;
  }

  /**
   * Takes the next chunk.
   * @param chunk Any number of mono samples at the input rate.
   * @returns A new array with the output that the chunk completes, which may be empty.
   */
  push(chunk: Float32Array): Float32Array {
    if (this.ended) throw new Error('push() was called after end()');
    const samples = checkSamples('chunk', chunk);
    const out = new Float32Array(Math.ceil(samples.length * this.gain) + 1);
    let count = 0;
    for (let offset = 0; offset < samples.length;) {
      offset = this.queue.write(samples, offset);
      const ready = this.queue.ready;
      this.readInto(out.subarray(count, count + ready));
      count += ready;
    }
    return out.subarray(0, count);
  }

  /**
   * Ends the stream.
   * @returns The rest of the output, which has `ceil(input length · outputRate / inputRate)` samples in all.
   */
  end(): Float32Array {
    this.ended = true;
    const out = new Float32Array(this.queue.remaining);
    this.readInto(out);
    return out;
  }

  private readInto(out: Float32Array): void {
    for (let at = 0; at < out.length; at += BLOCK_SIZE) this.queue.read(out.subarray(at, at + BLOCK_SIZE));
  }
}

/**
 * Changes the sample rate of a whole recording, as {@link Resampler} does.
 * @param samples Mono audio at the input rate.
 * @param options The two rates.
 * @returns A new array of `ceil(samples.length · outputRate / inputRate)` samples.
 * @example
 * ```ts
 * import { resample } from 'speaker-change/signal';
 *
 * console.log(resample(new Float32Array(44_100), { inputRate: 44_100, outputRate: 8000 }).length); // 8000
 * ```
 */
export function resample(samples: Float32Array, options: ResamplerOptions): Float32Array {
  const resampler = new Resampler(options);
  return joinChunks([resampler.push(samples), resampler.end()]);
}
