import { checkLength, type Frames, type Vector } from '../signal/vector.js';
import type { Kernels } from '../wasm/kernels.generated.js';
import { CachedBlock } from '../wasm/memory.js';
import type { Mixture } from './mixture.js';

/** A range of the frames in a ring buffer. The windows that a scanner passes to its distance have this shape. */
export interface RingWindow {
  /** The ring. Frame number `i` begins at `i · dimension`, modulo the ring's length. */
  readonly values: Float32Array;
  /** The number of values in each frame. */
  readonly dimension: number;
  /** The number of the first frame. */
  readonly start: number;
  /** The number after that of the last frame. */
  readonly end: number;
}

/** The index and posterior of a frame's three likeliest components, which hold nearly all of its probability. */
export const ALIGNMENT_LENGTH = 6;
/** Smaller posteriors change no estimate, and most are smaller. */
export const MIN_POSTERIOR = 1e-8;
/** A component this far under the best in log-likelihood adds less than 1e-12 to the sum. */
const NEGLIGIBLE_LOG = -28;
/** Components that the kernel scores at once. */
const GROUP = 8;

/** A mixture's place in the kernels' memory. */
interface MixtureMemory {
  readonly kernels: Kernels;
  readonly heap: Float64Array;
  readonly heap32: Float32Array;
  /** The indices in `heap` of the table, and of the scratch space. */
  readonly table: number;
  readonly scratch: number;
}

/** The kernel's table: the groups for scoring, then a row of means for each component, then one of `√(weight / variance)`. */
function pack({ weights, means, variances }: Mixture, groups: number, row: number): Float64Array {
  const dimension = means[0].length;
  const groupLength = GROUP * (1 + 2 * dimension);
  const table = new Float64Array(groups * groupLength + 2 * row * weights.length);
  for (let k = 0; k < GROUP * groups; k++) {
    const lane = Math.floor(k / GROUP) * groupLength + (k % GROUP);
    const meanAt = groups * groupLength + row * k;
    table[lane] = Math.log(weights[k] ?? 0);
    for (let j = 0; j < dimension && k < weights.length; j++) {
      table[lane] -= 0.5 * Math.log(2 * Math.PI * variances[k][j]);
      table[lane + GROUP * (1 + 2 * j)] = table[meanAt + j] = means[k][j];
      table[lane + GROUP * (2 + 2 * j)] = -0.5 / variances[k][j];
      table[meanAt + row * weights.length + j] = Math.sqrt(weights[k] / variances[k][j]);
    }
  }
  return table;
}

/**
 * A mixture laid out for the SIMD kernel. All scoring and MAP adaptation go through it. It keeps nothing between calls,
 * so streams can share one.
 */
export class PackedMixture {
  readonly dimension: number;
  private readonly components: number;
  private readonly groups: number;
  /** The dimension, padded to whole lanes. */
  private readonly row: number;
  private readonly block: CachedBlock<MixtureMemory>;
  /** The scratch space holds an aligned frame, its log-densities, two sets of sums, and a ring. These are offsets in it. */
  private readonly logsAt: number;
  private readonly sumsAt: number;
  private readonly sumsLength: number;
  private readonly ringAt: number;

  /** @param mixture One that has been checked. */
  constructor(mixture: Mixture) {
    this.dimension = mixture.means[0].length;
    this.components = mixture.weights.length;
    this.groups = Math.ceil(this.components / GROUP);
    this.row = this.dimension + (this.dimension % 2);
    const table = pack(mixture, this.groups, this.row);
    this.block = new CachedBlock(table, ({ kernels, buffer }, address) => ({
      kernels,
      heap: new Float64Array(buffer),
      heap32: new Float32Array(buffer),
      table: address / 8,
      scratch: address / 8 + table.length,
    }));
    this.logsAt = this.row + 2 * GROUP * this.groups;
    this.sumsAt = this.logsAt + GROUP * this.groups;
    this.sumsLength = (this.row + 2) * this.components;
    this.ringAt = this.sumsAt + 2 * this.sumsLength;
  }

  /** The log-likelihood of a frame. `posteriors` receives the probability of each component. */
  score(frame: Vector, posteriors?: Float64Array): number {
    const { components } = this;
    const { heap, scratch } = this.logDensities(frame);
    const first = scratch + this.logsAt;
    let best = -Infinity;
    for (let k = first; k < first + components; k++) if (heap[k] > best) best = heap[k];
    if (best === -Infinity) throw new RangeError('frame must hold finite numbers of a size that can be squared');
    let total = 0;
    for (let k = first; k < first + components; k++) {
      total += heap[k] = heap[k] - best > NEGLIGIBLE_LOG ? Math.exp(heap[k] - best) : 0;
    }
    if (posteriors) {
      checkLength('posteriors', posteriors, components);
      for (let k = 0; k < components; k++) posteriors[k] = heap[first + k] / total;
    }
    return best + Math.log(total);
  }

  /** Writes the frame and its three likeliest components to `out`, from `offset` on. */
  align(frame: Vector, out: Float32Array, offset: number): void {
    const { heap, scratch } = this.alignToThree(frame);
    for (let i = 0; i < this.dimension + ALIGNMENT_LENGTH; i++) out[offset + i] = heap[scratch + i];
  }

  /** How far MAP adaptation to the frames moves each component's mean. */
  meanShifts(frames: Frames, relevance: number): Float64Array[] {
    const memory = this.clearSums(0);
    const { kernels, heap, scratch } = memory;
    const { dimension, row } = this;
    const sums = scratch + this.sumsAt;
    const posteriors = new Float64Array(this.components);
    for (const frame of frames) {
      this.score(frame, posteriors);
      let pairs = 0;
      for (let k = 0; k < posteriors.length; k++) {
        if (posteriors[k] <= MIN_POSTERIOR) continue;
        heap[scratch + dimension + 2 * pairs] = k;
        heap[scratch + dimension + 2 * pairs++ + 1] = posteriors[k];
      }
      kernels.accumulate(8 * sums, 8 * row, 8 * scratch, dimension, pairs);
    }
    this.shiftMeans(memory, sums, relevance);
    return Array.from(posteriors, (_, k) => heap.slice(sums + (row + 2) * k, sums + (row + 2) * k + dimension));
  }

  /** The cosine between the mean shifts of two sets, in which each frame adapts its three likeliest components. */
  cosineOfFrames(first: Frames, second: Frames, relevance: number): number {
    const memory = this.clearSums(0);
    const { kernels, scratch } = memory;
    [first, second].forEach((frames, side) => {
      for (const frame of frames) {
        this.alignToThree(frame);
        kernels.accumulate(
          8 * (scratch + this.sumsAt + side * this.sumsLength),
          8 * this.row,
          8 * scratch,
          this.dimension,
          3,
        );
      }
    });
    return this.cosine(memory, relevance);
  }

  /** {@link cosineOfFrames} for two windows of one ring, whose frames are aligned from `column` on. */
  cosineOfWindows(first: RingWindow, second: RingWindow, column: number, relevance: number): number {
    const memory = this.clearSums(Math.ceil(first.values.length / 2));
    memory.heap32.set(first.values, 2 * (memory.scratch + this.ringAt));
    this.accumulateWindow(memory, memory.scratch + this.sumsAt, first, column);
    this.accumulateWindow(memory, memory.scratch + this.sumsAt + this.sumsLength, second, column);
    return this.cosine(memory, relevance);
  }

  private logDensities(frame: Vector): MixtureMemory {
    const { dimension } = this;
    checkLength('frame', frame, dimension);
    const memory = this.block.load(8 * this.ringAt);
    const { heap, scratch } = memory;
    for (let j = 0; j < dimension; j++) heap[scratch + j] = frame[j];
    memory.kernels.logDensities(8 * memory.table, this.groups, 8 * scratch, dimension, 8 * (scratch + this.logsAt));
    return memory;
  }

  private alignToThree(frame: Vector): MixtureMemory {
    const memory = this.logDensities(frame);
    const { heap, scratch } = memory;
    const pairs = scratch + this.dimension;
    memory.kernels.highestThree(8 * (scratch + this.logsAt), this.components, 8 * pairs);
    const second = Math.exp(heap[pairs + 3] - heap[pairs + 1]);
    const third = Math.exp(heap[pairs + 5] - heap[pairs + 1]);
    const first = (heap[pairs + 1] = 1 / (1 + second + third));
    heap[pairs + 3] = first * second;
    heap[pairs + 5] = first * third;
    return memory;
  }

  private clearSums(ringLength: number): MixtureMemory {
    const memory = this.block.load(8 * (this.ringAt + ringLength));
    memory.heap.fill(0, memory.scratch + this.sumsAt, memory.scratch + this.ringAt);
    return memory;
  }

  private accumulateWindow(memory: MixtureMemory, sums: number, window: RingWindow, column: number): void {
    const { values, dimension: stride, end } = window;
    const capacity = values.length / stride;
    for (let { start } = window; start < end;) {
      const slot = start % capacity;
      const count = Math.min(end - start, capacity - slot);
      const frameByte = 8 * (memory.scratch + this.ringAt) + 4 * (slot * stride + column);
      memory.kernels.accumulate32(8 * sums, 8 * this.row, frameByte, this.dimension, 4 * stride, count);
      start += count;
    }
  }

  private meansAt({ table }: MixtureMemory): number {
    return table + this.groups * GROUP * (1 + 2 * this.dimension);
  }

  private shiftMeans(memory: MixtureMemory, sums: number, relevance: number): void {
    memory.kernels.shiftMeans(8 * this.meansAt(memory), this.components, 8 * this.row, 8 * sums, relevance);
  }

  private cosine(memory: MixtureMemory, relevance: number): number {
    const { components, row } = this;
    const first = memory.scratch + this.sumsAt;
    const second = first + this.sumsLength;
    this.shiftMeans(memory, first, relevance);
    this.shiftMeans(memory, second, relevance);
    return memory.kernels.cosineOfShifts(
      8 * (this.meansAt(memory) + row * components),
      components,
      8 * row,
      8 * first,
      8 * second,
    );
  }
}
