import type { Ratio } from './resampler-designs.js';
import { filterFor, type ResamplingFilter } from './resampler-filter.js';

/** Spare room, so that a small chunk is always copied whole. */
const SLACK = 1024;
/** Keeps a block's phase arithmetic exact in a double, with bits to spare for the kernel. */
const LARGEST_SPAN = 2 ** 48;

/** Input waits here until a block of output is read. Output sample `n` lies at exactly `n / outputRate` seconds. */
export class ResamplingQueue {
  /** Input samples written so far. */
  written = 0;
  private readonly ratio: Ratio;
  /** None at equal rates. */
  private readonly filter?: ResamplingFilter;
  private readonly taps: number;
  private readonly buffer: Float32Array;
  private readonly firstBlock: Float32Array;
  private filled: number;
  private phase = 0;
  private padding = 0;

  /** @param blockSize The most samples that one `read` asks for. */
  constructor(inputRate: number, outputRate: number, blockSize: number) {
    this.ratio = lowestTerms(inputRate, outputRate, LARGEST_SPAN / (blockSize + SLACK));
    if (this.ratio.step !== this.ratio.period) this.filter = filterFor(this.ratio);
    this.taps = this.filter?.taps ?? 1;
    this.buffer = new Float32Array(Math.ceil((blockSize * inputRate) / outputRate) + this.taps + SLACK);
    this.firstBlock = this.buffer.subarray(0, blockSize);
    this.filled = this.history;
  }

  /** Takes as much of `chunk`, from `offset` on, as fits. Returns the offset of the rest. */
  write(chunk: Float32Array, offset: number): number {
    const count = Math.min(chunk.length - offset, this.buffer.length - this.filled);
    this.buffer.set(count === chunk.length ? chunk : chunk.subarray(offset, offset + count), this.filled);
    this.filled += count;
    this.written += count;
    return offset + count;
  }

  /** Input samples held beyond those that `count` outputs need. Negative while some are missing. */
  surplus(count: number): number {
    return this.filled - this.taps - Math.floor((this.phase + (count - 1) * this.ratio.step) / this.ratio.period);
  }

  /** Outputs that can be read now. */
  get ready(): number {
    return this.outputsBefore(this.filled - this.taps + 1);
  }

  /** Outputs that lie before the end of the input. At the end of a stream, read them all. */
  get remaining(): number {
    return this.outputsBefore(this.filled - this.history - this.padding);
  }

  /** Fills `out`. Input that is missing counts as silence, and nothing may be written after that. */
  read(out: Float32Array): void {
    if (out.length === 0) return;
    const missing = -this.surplus(out.length);
    if (missing > 0) {
      this.buffer.fill(0, this.filled, this.filled + missing);
      this.filled += missing;
      this.padding += missing;
    }
    // The filter copies all that it is given, and a view is worth its allocation only if it spares much of that.
    const input = this.buffer.length - this.filled > 2 * SLACK ? this.buffer.subarray(0, this.filled) : this.buffer;
    if (this.filter) this.filter.apply(input, this.phase, this.ratio, out);
    else out.set(out.length === this.firstBlock.length ? this.firstBlock : this.buffer.subarray(0, out.length));
    const position = this.phase + out.length * this.ratio.step;
    const used = Math.floor(position / this.ratio.period);
    this.phase = position - used * this.ratio.period;
    this.buffer.copyWithin(0, used, this.filled);
    this.filled -= used;
  }

  /** Samples that an output reads before its own position. */
  private get history(): number {
    return (this.taps - 1) >> 1;
  }

  private outputsBefore(position: number): number {
    return Math.max(0, Math.ceil((position * this.ratio.period - this.phase) / this.ratio.step));
  }
}

/** `a / b` by continued fractions: exact, unless a term would pass `limit`. */
function lowestTerms(a: number, b: number, limit: number): Ratio {
  let [step, period, earlierStep, earlierPeriod] = [1, 0, 0, 1];
  while (b > 0) {
    const whole = Math.round((a - (a % b)) / b);
    const [nextStep, nextPeriod] = [whole * step + earlierStep, whole * period + earlierPeriod];
    if (Math.max(nextStep, nextPeriod) > limit) break;
    [step, period, earlierStep, earlierPeriod] = [nextStep, nextPeriod, step, period];
    [a, b] = [b, a % b];
  }
  return { step, period };
}
