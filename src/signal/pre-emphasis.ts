import { checkNumber } from '../checks.js';
import { checkFinite, checkLength, type Vector } from './vector.js';

/**
 * The filter `y[n] = x[n] − factor · x[n − 1]`, which lifts high frequencies, for a stream. The sample before the first
 * is taken to be 0.
 * @example
 * ```ts
 * import { PreEmphasis } from 'speaker-change/signal';
 *
 * const emphasis = new PreEmphasis(0.5);
 * console.log(...emphasis.process([1, 1]), ...emphasis.process([1])); // 1 0.5 0.5
 * ```
 */
export class PreEmphasis {
  private readonly factor: number;
  private previous = 0;

  /** @param factor From 0, which changes nothing, to 1. */
  constructor(factor = 0.97) {
    this.factor = checkNumber('factor', factor, 0, 1);
  }

  /**
   * Filters the next chunk.
   * @param chunk Any number of samples.
   * @param out Receives the result. It must be as long as `chunk`, and may be `chunk` itself.
   * @returns `out`.
   */
  process(chunk: Vector, out: Float32Array = new Float32Array(chunk.length)): Float32Array {
    checkLength('out', out, chunk.length);
    const { factor } = this;
    let { previous } = this;
    for (let i = 0; i < chunk.length; i++) {
      const sample = chunk[i];
      out[i] = sample - factor * previous;
      previous = sample;
    }
    this.previous = previous;
    return out;
  }

  /** Begins a new stream. */
  reset(): void {
    this.previous = 0;
  }
}

/**
 * Applies {@link PreEmphasis} to a whole recording.
 * @param samples Mono audio.
 * @param factor From 0 to 1. The default is 0.97.
 * @returns A new array of the same length.
 * @example
 * ```ts
 * import { preEmphasize } from 'speaker-change/signal';
 *
 * console.log(...preEmphasize([1, 1, 0], 0.5)); // 1 0.5 -0.5
 * ```
 */
export function preEmphasize(samples: Vector, factor?: number): Float32Array {
  checkFinite('samples', samples);
  return new PreEmphasis(factor).process(samples);
}
