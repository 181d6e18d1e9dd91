import { checkInteger, checkNumber, describeValue } from '../checks.js';
import { checkLength, type Vector } from '../signal/vector.js';

/** A run of speech frames in a scanner's memory. It is reused, so it is only good during the call that gets it. */
export class FrameWindow {
  /** The number of its first frame. Speech frames are numbered from 0, and pauses are left out. */
  start = 0;
  /** The number after its last frame. */
  end = 0;

  constructor(
    /** The scanner's memory. With {@link offset}, it gives the frames without an allocation. */
    readonly values: Float32Array,
    readonly dimension: number,
  ) {}

  /** Frames in the window. */
  get count(): number {
    return this.end - this.start;
  }

  /** Where frame number `index` begins in {@link values}. */
  offset(index: number): number {
    return (index * this.dimension) % this.values.length;
  }

  /** Copies of the frames, or of their columns from `from` up to `to`. */
  frames(from = 0, to: number = this.dimension): Float32Array[] {
    return Array.from({ length: this.count }, (_, i) => {
      const offset = this.offset(this.start + i);
      return this.values.slice(offset + from, offset + to);
    });
  }
}

/** How unlike the speech before a point is to the speech after it: 0 or more. */
export type WindowDistance = (before: FrameWindow, after: FrameWindow) => number;

/** What both scanners need. */
export interface ScannerOptions {
  /** Seconds from one frame to the next. */
  frameSeconds: number;
  /** Values in a frame. */
  dimension: number;
  distance: WindowDistance;
  /** From 0 to 1, default 0.5: higher lowers the threshold. */
  sensitivity?: number;
  /** What a sensitivity of 0 multiplies the threshold by, and one of 1 divides it by. Default 2. */
  sensitivityRange?: number;
}

export const SCANNER_OPTIONS = ['frameSeconds', 'dimension', 'distance', 'sensitivity', 'sensitivityRange'];

/** The latest speech frames of a stream, and when each was heard. */
export class SpeechMemory {
  /** Speech frames so far. Lower it to forget the latest. */
  count = 0;
  private readonly clocks: Float64Array;
  private readonly before: FrameWindow;
  private readonly after: FrameWindow;
  private readonly distance: WindowDistance;

  constructor({ dimension, distance }: ScannerOptions, capacity: number) {
    if (typeof distance !== 'function') {
      throw new TypeError(`distance must be a function, got ${describeValue(distance)}`);
    }
    const values = new Float32Array(capacity * checkInteger('dimension', dimension, 1, 1024));
    this.clocks = new Float64Array(capacity);
    this.before = new FrameWindow(values, dimension);
    this.after = new FrameWindow(values, dimension);
    this.distance = distance;
  }

  /** @param clock The frame's number among all frames, pauses included. */
  add(frame: Vector, clock: number): void {
    checkLength('frame', frame, this.before.dimension);
    this.before.values.set(frame, this.before.offset(this.count));
    this.clocks[this.count++ % this.clocks.length] = clock;
  }

  clockOf(index: number): number {
    return this.clocks[index % this.clocks.length];
  }

  /** The distance between two runs of speech frames. */
  compare(beforeStart: number, beforeEnd: number, afterStart: number, afterEnd: number): number {
    const { before, after } = this;
    before.start = beforeStart;
    before.end = beforeEnd;
    after.start = afterStart;
    after.end = afterEnd;
    return checkNumber('the distance', this.distance(before, after), 0, Number.MAX_VALUE);
  }
}
