import { checkNumber } from '../checks.js';
import { checkFinite, checkLength, type Vector } from './vector.js';

/** The filter `y[n] = x[n] − factor · x[n − 1]`, which lifts high frequencies, on a stream that follows silence. */
export class PreEmphasis {
  private readonly factor: number;
  private previous = 0;

  /** @param factor From 0, which changes nothing, to 1. */
  constructor(factor = 0.97) {
    this.factor = checkNumber('factor', factor, 0, 1);
  }

  /** Filters the next chunk into `out`, which may be the chunk itself, and returns `out`. */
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

/** {@link PreEmphasis} on a whole recording. */
export function preEmphasize(samples: Vector, factor?: number): Float32Array {
  checkFinite('samples', samples);
  return new PreEmphasis(factor).process(samples);
}
