import { checkInteger, checkNumber } from '../checks.js';
import { checkFunction } from '../signal/check-function.js';
import { checkLength, type Vector } from '../signal/vector.js';
import type { SensitivityOptions } from './sensitivity.js';

/**
 * A run of speech frames in a scanner's memory. The object is reused, so it is valid only during the call that gets it.
 */
export class FrameWindow {
  /** The number of its first frame. Speech frames are numbered from 0, and pauses are left out. */
  start = 0;
  /** The number after that of its last frame. */
  end = 0;

  /**
   * Scanners make their own windows.
   * @param values The scanner's ring buffer.
   * @param dimension The number of values in a frame.
   */
  constructor(
    /** The scanner's ring buffer. With {@link offset}, it gives the frames without copying them. */
    readonly values: Float32Array,
    /** The number of values in a frame. */
    readonly dimension: number,
  ) {}

  /** The number of frames in the window. */
  get count(): number {
    return this.end - this.start;
  }

  /**
   * Returns the index in {@link values} at which a frame begins.
   * @param index The number of the frame, from {@link start} up to {@link end}.
   */
  offset(index: number): number {
    return (index * this.dimension) % this.values.length;
  }

  /**
   * Copies the frames, or some of their columns.
   * @param from The first column.
   * @param to The column after the last.
   * @returns An array of shape `[count][to − from]`.
   */
  frames(from = 0, to: number = this.dimension): Float32Array[] {
    return Array.from({ length: this.count }, (_, i) => {
      const offset = this.offset(this.start + i);
      return this.values.slice(offset + from, offset + to);
    });
  }
}

/**
 * Measures how unlike the speech before a point is to the speech after it.
 * @param before The earlier window.
 * @param after The later window.
 * @returns A finite number of 0 or more.
 */
export type WindowDistance = (before: FrameWindow, after: FrameWindow) => number;

/** The options that {@link TurnScanner} and {@link WindowScanner} share. */
export interface ScannerOptions extends SensitivityOptions {
  /** Seconds from one frame to the next. */
  frameSeconds: number;
  /** The number of values in a frame's features. They are stored as 32-bit floats. */
  dimension: number;
  /** The distance between two windows. */
  distance: WindowDistance;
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
    checkFunction('distance', distance);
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
