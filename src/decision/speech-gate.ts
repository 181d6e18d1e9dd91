import { checkNumber, checkOptions } from '../checks.js';

/** Options of {@link SpeechGate}. */
export interface SpeechGateOptions {
  /** Seconds from one frame to the next. */
  frameSeconds: number;
  /** Decibels by which a frame must exceed the noise floor. The default is 6. */
  marginDb?: number;
  /** Decibels by which a frame may lie under the recent peak. The default is 35. */
  rangeDb?: number;
  /** The noise floor is the lowest level of about this many seconds. The default is 4. */
  floorSeconds?: number;
}

/** Energy that no recording has but for digital silence and the rounding errors of filtering it. */
const DIGITAL_SILENCE = 1e-16;
/** A level counts towards the floor once it has held this long, so that a dropout or the edge of a mute does not. */
const HOLD_SECONDS = 0.05;
const FLOOR_BLOCKS = 8;
const PEAK_DECAY_DB_PER_SECOND = 6;

/**
 * An energy-based voice activity detector, which decides frame by frame and without delay. Its threshold follows the
 * noise floor and the recent peak, so the recording's gain does not matter, and steady sound such as hum or hiss is a
 * pause however loud it is. Digital silence is a pause that leaves the noise floor where it was.
 * @example
 * ```ts
 * import { SpeechGate } from 'speaker-change/decision';
 *
 * const gate = new SpeechGate({ frameSeconds: 0.02 });
 * console.log(...[1e-6, 1e-6, 1e-6, 1e-2].map((energy) => gate.push(energy))); // false false false true
 * ```
 */
export class SpeechGate {
  private readonly margin: number;
  private readonly range: number;
  private readonly decay: number;
  private readonly blockFrames: number;
  /** The latest energies, and the lowest held level of each of the latest blocks of frames. */
  private readonly recent: Float64Array;
  private readonly minima = new Float64Array(FLOOR_BLOCKS).fill(Infinity);
  private recentIndex = 0;
  private block = 0;
  private blockFill = 0;
  /** Frames since the last digital silence, up to the length of `recent`. */
  private heard = 0;
  private floor = Infinity;
  private peak = 0;

  /** @param options The frame rate, and the levels. */
  constructor(options: SpeechGateOptions) {
    checkOptions('SpeechGate', options, ['frameSeconds', 'marginDb', 'rangeDb', 'floorSeconds']);
    const frameSeconds = checkNumber('frameSeconds', options.frameSeconds, 0.001, 1);
    const floorSeconds = checkNumber('floorSeconds', options.floorSeconds ?? 4, 0.1, 3600);
    this.margin = 10 ** (checkNumber('marginDb', options.marginDb ?? 6, 0, 100) / 10);
    this.range = 10 ** (-checkNumber('rangeDb', options.rangeDb ?? 35, 0, Infinity) / 10);
    this.decay = 10 ** ((-PEAK_DECAY_DB_PER_SECOND * frameSeconds) / 10);
    this.blockFrames = Math.ceil(floorSeconds / frameSeconds / FLOOR_BLOCKS);
    this.recent = new Float64Array(Math.max(3, Math.round(HOLD_SECONDS / frameSeconds)));
  }

  /** The energy of the background, as a mean square. It is `Infinity` until some has been heard. */
  get noiseFloor(): number {
    return this.floor;
  }

  /** The energy that the latest frame had to exceed, as a mean square. */
  get pauseLevel(): number {
    return Math.max(this.floor * this.margin, this.peak * this.range);
  }

  /**
   * Takes the next frame.
   * @param energy The mean of its squared samples, not decibels.
   * @returns Whether it stands out of the background.
   */
  push(energy: number): boolean {
    if (!(energy >= 0 && energy < Infinity)) throw new RangeError(`energy must be finite and 0 or more, got ${energy}`);
    this.peak = Math.max(energy, this.peak * this.decay, DIGITAL_SILENCE);
    if (energy < DIGITAL_SILENCE) {
      this.heard = 0;
      return false;
    }
    this.recent[this.recentIndex] = energy;
    this.recentIndex = (this.recentIndex + 1) % this.recent.length;
    if (this.heard < this.recent.length) this.heard++;
    if (this.heard === this.recent.length) this.followFloor();
    return energy > this.floor * this.margin && energy > this.peak * this.range;
  }

  private followFloor(): void {
    const { recent, minima } = this;
    if (this.blockFill++ === this.blockFrames) {
      this.block = (this.block + 1) % FLOOR_BLOCKS;
      this.blockFill = 1;
      this.floor = minima[this.block] = Infinity;
      for (let i = 0; i < FLOOR_BLOCKS; i++) this.floor = Math.min(this.floor, minima[i]);
    }
    let held = 0;
    for (let i = 0; i < recent.length; i++) held = Math.max(held, recent[i]);
    minima[this.block] = Math.min(minima[this.block], held);
    this.floor = Math.min(this.floor, held);
  }
}
