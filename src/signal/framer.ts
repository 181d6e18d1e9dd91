import { checkInteger, checkOptions } from '../checks.js';
import { checkFinite, type Vector } from './vector.js';

export interface FramingOptions {
  /** Samples in a frame. */
  frameLength: number;
  /** Samples from the start of one frame to the start of the next. Default `frameLength`: no overlap. */
  hop?: number;
}

/** Gets frame number `index`, which starts at sample `index · hop`. The array is reused: copy what you keep. */
export type FrameListener = (frame: Float32Array, index: number) => void;

/** Room past a frame, so that a small chunk is copied whole, in one call. */
const SLACK = 1536;

/** Cuts a stream into frames, the same ones however it is chunked. A last, incomplete frame is never delivered. */
export class Framer {
  private readonly buffer: Float32Array;
  private readonly frame: Float32Array;
  private readonly hop: number;
  private readonly onFrame: FrameListener;
  /** Negative while the gap between two frames passes. */
  private filled = 0;
  private index = 0;

  constructor(options: FramingOptions, onFrame: FrameListener) {
    checkOptions('Framer', options, ['frameLength', 'hop']);
    this.buffer = new Float32Array(checkInteger('frameLength', options.frameLength, 1, 2 ** 20) + SLACK);
    this.frame = this.buffer.subarray(0, options.frameLength);
    this.hop = checkInteger('hop', options.hop ?? options.frameLength, 1, 2 ** 30);
    this.onFrame = onFrame;
  }

  /** Takes the next samples, and calls the listener for each frame that they complete. */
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
 * The value of `feature` on each whole frame of a recording. The frame is reused, so `feature` must not return it.
 * @example `mapFrames(samples, { frameLength: 400, hop: 160 }, energy)`
 */
export function mapFrames<T>(samples: Vector, options: FramingOptions, feature: (frame: Float32Array) => T): T[] {
  checkFinite('samples', samples);
  const values: T[] = [];
  new Framer(options, (frame) => values.push(feature(frame))).push(samples);
  return values;
}

/** Copies of each whole frame of a recording. */
export function splitIntoFrames(samples: Vector, options: FramingOptions): Float32Array[] {
  return mapFrames(samples, options, (frame) => frame.slice());
}
