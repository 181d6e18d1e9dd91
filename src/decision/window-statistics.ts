import { GaussianStatistics } from '../models/statistics.js';
import type { FrameWindow } from './frame-window.js';

const BLOCK_FRAMES = 16;

/**
 * Computes the Gaussian statistics of one scanner's windows. Successive windows share most of their frames, so it sums
 * those once, in blocks, and merges the blocks. Make a new one for each stream.
 * @example
 * ```ts
 * import { type WindowDistance, WindowStatistics } from 'speaker-change/decision';
 * import { symmetricKl } from 'speaker-change/distances';
 * import { GaussianStatistics } from 'speaker-change/models';
 *
 * function openDistance(dimension: number): WindowDistance {
 *   const statistics = new WindowStatistics(dimension);
 *   const [first, second] = [new GaussianStatistics(dimension), new GaussianStatistics(dimension)];
 *   return (before, after) => symmetricKl(statistics.of(before, first), statistics.of(after, second));
 * }
 * ```
 */
export class WindowStatistics {
  private readonly frame: Float64Array;
  /** A ring of blocks, each with the number of its first frame. */
  private readonly blocks: { start: number; statistics: GaussianStatistics }[] = [];

  /** @param dimension The number of values in a frame. */
  constructor(dimension: number) {
    this.frame = new Float64Array(dimension);
  }

  /**
   * Computes the statistics of a window.
   * @param window A window of the scanner.
   * @param out Is cleared, and receives the statistics. It must be of the same kind at each call.
   * @returns `out`.
   */
  of(window: FrameWindow, out: GaussianStatistics): GaussianStatistics {
    out.clear();
    for (let index = window.start; index < window.end;) {
      if (index % BLOCK_FRAMES === 0 && index + BLOCK_FRAMES <= window.end) {
        out.merge(this.block(window, index, out));
        index += BLOCK_FRAMES;
      } else {
        out.add(this.read(window, index++));
      }
    }
    return out;
  }

  private block(window: FrameWindow, start: number, like: GaussianStatistics): GaussianStatistics {
    const slots = Math.ceil(window.values.length / window.dimension / BLOCK_FRAMES);
    const block = (this.blocks[(start / BLOCK_FRAMES) % slots] ??= { start: -1, statistics: like.clone() });
    if (block.start !== start) {
      block.start = start;
      block.statistics.clear();
      for (let i = 0; i < BLOCK_FRAMES; i++) block.statistics.add(this.read(window, start + i));
    }
    return block.statistics;
  }

  private read(window: FrameWindow, index: number): Float64Array {
    const { frame } = this;
    for (let j = 0, offset = window.offset(index); j < frame.length; j++) frame[j] = window.values[offset + j];
    return frame;
  }
}
