import { checkInteger, checkOptions } from '../checks.js';
import { checkFinite, type Vector } from './vector.js';

/** How audio is cut into frames. */
export interface FramingOptions {
  /** The number of samples in a frame. */
  frameLength: number;
  /** Samples from the start of one frame to the start of the next. By default frames do not overlap. */
  hop?: number;
}

/**
 * Receives each frame from a {@link Framer}.
 * @param frame The samples. The array is reused, so copy what you keep.
 * @param index The number of the frame, from 0. It starts at sample `index · hop`.
 */
export type FrameListener = (frame: Float32Array, index: number) => void;

/** Room past a frame, so that a small chunk is copied whole, in one call. */
const SLACK = 1536;

/**
 * Cuts a stream into frames, which are the same however the stream is chunked. Nothing is padded, so a last, incomplete
 * frame is never delivered.
 * @example
 * ```ts
 * import { Framer } from 'speaker-change/signal';
 *
 * const framer = new Framer({ frameLength: 4, hop: 2 }, (frame, index) => console.log(index, frame.join()));
 * framer.push([1, 2, 3]);
 * framer.push([4, 5, 6]);
 * // Prints 0 1,2,3,4
 * // Prints 1 3,4,5,6
 * ```
 */
export class Framer {
  private readonly buffer: Float32Array;
  private readonly frame: Float32Array;
  private readonly hop: number;
  private readonly onFrame: FrameListener;
  /** Negative while the gap between two frames passes. */
  private filled = 0;
  private index = 0;

  /**
   * @param options The frame length and the hop, in samples.
   * @param onFrame Receives each frame.
   */
  constructor(options: FramingOptions, onFrame: FrameListener) {
    checkOptions('Framer', options, ['frameLength', 'hop']);
    this.buffer = new Float32Array(checkInteger('frameLength', options.frameLength, 1, 2 ** 20) + SLACK);
    this.frame = this.buffer.subarray(0, options.frameLength);
    this.hop = checkInteger('hop', options.hop ?? options.frameLength, 1, 2 ** 30);
    this.onFrame = onFrame;
  }

  /**
   * Takes the next samples, and calls the listener for each frame that they complete.
   * @param chunk Any number of samples.
   */
  push(chunk: Vector): void {
    const { buffer, frame, hop } = this;
    for (let read = 0; read < chunk.length;) {
      const { filled } = this;
      const count = Math.min(chunk.length - read, buffer.length - filled);
      if (count === chunk.length && filled >= 0) buffer.set(chunk, filled);
      else for (let i = Math.max(0, -filled); i < count; i++) buffer[filled + i] = chunk[read + i];
      read += count;
      this.filled += count;
      while (this.filled >= frame.length) {
        this.onFrame(frame, this.index++);
        buffer.copyWithin(0, hop, this.filled);
        this.filled -= hop;
      }
    }
  }

  /** Begins a new stream. */
  reset(): void {
    this.filled = this.index = 0;
  }
}

/**
 * Computes a feature on each whole frame of a recording.
 * @param samples Mono audio.
 * @param options The frame length and the hop, in samples.
 * @param feature Is called with each frame. The array is reused, so the function must not return it.
 * @returns One result for each of the `floor((samples.length − frameLength) / hop) + 1` frames.
 * @example
 * ```ts
 * import { energyDb } from 'speaker-change/features';
 * import { mapFrames } from 'speaker-change/signal';
 *
 * const tone = new Float32Array(16_000).map((_, i) => Math.sin((2 * Math.PI * 500 * i) / 16_000));
 * const levels = mapFrames(tone, { frameLength: 320, hop: 160 }, energyDb);
 * console.log(levels.length, levels[0].toFixed(1)); // 99 -3.0
 * ```
 */
export function mapFrames<T>(samples: Vector, options: FramingOptions, feature: (frame: Float32Array) => T): T[] {
  checkFinite('samples', samples);
  const values: T[] = [];
  new Framer(options, (frame) => values.push(feature(frame))).push(samples);
  return values;
}

/**
 * Copies each whole frame of a recording.
 * @param samples Mono audio.
 * @param options The frame length and the hop, in samples.
 * @returns Arrays of `frameLength` samples.
 * @example
 * ```ts
 * import { splitIntoFrames } from 'speaker-change/signal';
 *
 * console.log(splitIntoFrames([1, 2, 3, 4, 5], { frameLength: 2 }).join(' ')); // 1,2 3,4
 * ```
 */
export function splitIntoFrames(samples: Vector, options: FramingOptions): Float32Array[] {
  return mapFrames(samples, options, (frame) => frame.slice());
}
