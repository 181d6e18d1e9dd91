import { checkNumber, checkOptions } from '../checks.js';
import { ResamplingQueue } from './resampler-queue.js';
import { checkSamples, joinChunks } from './samples.js';

export interface ResamplerOptions {
  /** In Hz, from 4,000 to 384,000. It need not be a whole number. */
  inputRate: number;
  /** In Hz, in the same range. */
  outputRate: number;
}

const BLOCK_SIZE = 2048;

/**
 * Changes the sample rate of a stream. Output sample `n` lies at exactly `n / outputRate` seconds, and does not depend
 * on how the input was cut. The response is flat to 0.9 of the lower Nyquist frequency, and whatever would fold into
 * that band is 60 dB down. The look-ahead is about 20 samples of the lower rate. Equal rates pass through unchanged.
 */
export class Resampler {
  private readonly queue: ResamplingQueue;
  private readonly gain: number;
  private ended = false;

  constructor(options: ResamplerOptions) {
    checkOptions('Resampler', options, ['inputRate', 'outputRate']);
    const inputRate = checkNumber('inputRate', options.inputRate, 4000, 384_000);
    const outputRate = checkNumber('outputRate', options.outputRate, 4000, 384_000);
    this.queue = new ResamplingQueue(inputRate, outputRate, BLOCK_SIZE);
    this.gain = outputRate / inputRate;
  }

  /** Takes the next chunk, and returns the output that it completes. */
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

  /** Returns the rest. In all, the output has `ceil(input length × outputRate / inputRate)` samples. */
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

/** Changes the sample rate of a whole recording, as {@link Resampler} does. */
export function resample(samples: Float32Array, options: ResamplerOptions): Float32Array {
  const resampler = new Resampler(options);
  return joinChunks([resampler.push(samples), resampler.end()]);
}
