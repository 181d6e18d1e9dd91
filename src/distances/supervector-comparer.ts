import { type Mixture, peakLogDensities } from '../models/mixture.js';
import { checkLength, type Vector } from '../signal/vector.js';
import { createKernel, type Kernel } from './supervector-kernel.generated.js';

/** Aligned frames from number `start` up to `end`. Numbers past the last frame of a ring go round to its first. */
export interface FrameRange {
  readonly start: number;
  readonly end: number;
}

/** The index and share of a frame's three likeliest components, which hold nearly all of its probability. */
const ALIGNMENT_LENGTH = 6;

/**
 * The supervector distance for a live stream, where a frame is scored once and compared many times. It keeps nothing
 * between calls, so streams share one.
 */
export class SupervectorComparer {
  /** Values in an aligned frame: the frame itself, then its likeliest components. */
  readonly alignedLength: number;
  private kernel!: Kernel;
  private readonly dimension: number;
  private readonly components: number;
  private readonly groups: number;
  /** The dimension, padded to whole lanes. */
  private readonly row: number;
  /** Where the parts of the heap begin. The kernel's table is at 0. */
  private readonly modelAt: number;
  private readonly sumsAt: number;
  private readonly sumsLength: number;
  private readonly framesAt: number;
  private heap: Float32Array;

  /** @param background A mixture that has been checked. */
  constructor(background: Mixture) {
    const { weights, means, variances } = background;
    const dimension = (this.dimension = means[0].length);
    const row = (this.row = 4 * Math.ceil(dimension / 4));
    this.alignedLength = dimension + ALIGNMENT_LENGTH;
    this.components = weights.length;
    this.groups = Math.ceil(weights.length / 4);
    const groupLength = 4 + 8 * dimension;
    this.modelAt = this.groups * groupLength;
    this.sumsAt = this.modelAt + 2 * row * weights.length;
    this.sumsLength = (row + 4) * weights.length;
    this.framesAt = this.sumsAt + 2 * this.sumsLength;
    const heap = (this.heap = this.reserve(this.alignedLength));
    const peaks = peakLogDensities(background);
    for (let k = 0; k < 4 * this.groups; k++) {
      const lane = (k >> 2) * groupLength + (k & 3);
      heap[lane] = k < weights.length ? peaks[k] : -Infinity;
      for (let j = 0; j < dimension && k < weights.length; j++) {
        heap[lane + 4 + 8 * j] = heap[this.modelAt + 2 * row * k + j] = means[k][j];
        heap[lane + 8 + 8 * j] = -0.5 / variances[k][j];
        heap[this.modelAt + 2 * row * k + row + j] = Math.sqrt(weights[k] / variances[k][j]);
      }
    }
  }

  /** Writes the aligned frame to `out`, from `offset` on. */
  align(frame: Vector, out: Float32Array, offset: number): void {
    const { heap, dimension, framesAt } = this;
    checkLength('each frame', frame, dimension);
    for (let j = 0; j < dimension; j++) out[offset + j] = heap[framesAt + j] = frame[j];
    this.kernel.rank(0, this.groups, 4 * framesAt, dimension, 4 * this.sumsAt);
    const from = framesAt + dimension;
    const to = offset + dimension;
    let total = 0;
    for (let i = 0; i < ALIGNMENT_LENGTH; i += 2) {
      out[to + i] = heap[from + i];
      total += out[to + i + 1] = Math.exp(heap[from + i + 1] - heap[from + 1]);
    }
    for (let i = 1; i < ALIGNMENT_LENGTH; i += 2) out[to + i] /= total;
  }

  /** The distance between two ranges of a ring, in which each frame's `stride` values are aligned from `column` on. */
  distance(
    ring: Float32Array,
    stride: number,
    column: number,
    first: FrameRange,
    second: FrameRange,
    relevance: number,
  ): number {
    const { sumsAt, sumsLength, framesAt } = this;
    if (framesAt + ring.length > this.heap.length) this.heap = this.reserve(ring.length);
    this.heap.fill(0, sumsAt, framesAt).set(ring, framesAt);
    this.accumulate(sumsAt, first, ring.length / stride, stride, column);
    this.accumulate(sumsAt + sumsLength, second, ring.length / stride, stride, column);
    const cosine = this.kernel.cosine(
      4 * this.modelAt,
      this.components,
      4 * this.row,
      4 * sumsAt,
      4 * (sumsAt + sumsLength),
      relevance,
    );
    return Number.isNaN(cosine) ? 0 : Math.min(2, Math.max(0, 1 - cosine));
  }

  private accumulate(
    sumsAt: number,
    { start, end }: FrameRange,
    capacity: number,
    stride: number,
    column: number,
  ): void {
    while (start < end) {
      const slot = start % capacity;
      const count = Math.min(end - start, capacity - slot);
      const frameAt = this.framesAt + slot * stride + column;
      this.kernel.accumulate(4 * sumsAt, 4 * this.row, 4 * frameAt, 4 * stride, count, this.dimension);
      start += count;
    }
  }

  private reserve(values: number): Float32Array {
    this.kernel = createKernel(4 * (this.framesAt + values), this.kernel);
    return new Float32Array(this.kernel.memory.buffer);
  }
}
