import type { Method, MethodStream } from '../method.js';
import { ResamplingQueue } from '../signal/resampler-queue.js';
import type { Timeline } from './timeline.js';

/** A long gap is heard as this much silence before the clock jumps: more than any method looks ahead. */
const SECONDS_BEFORE_JUMP = 12;
/** And this much after it, so that the next voice cannot be placed before the jump. */
const SECONDS_AFTER_JUMP = 3;

let silence: Float32Array | undefined;

/** Carries one stream's audio to its method, resampled and in fixed blocks. */
export class Feed {
  private readonly queue: ResamplingQueue;
  private readonly block: Float32Array;
  readonly stream: MethodStream;
  /** Samples that were skipped and never fed. */
  private jumped = 0;
  /** The part of a sample that rounding has left over from gaps. */
  private owed = 0;

  /** @param onError Gets what the method throws. The audio goes on, so that times stay right. */
  constructor(
    method: Method,
    blockSize: number,
    private readonly sampleRate: number,
    private readonly timeline: Timeline,
    private readonly onError: (error: unknown) => void,
  ) {
    this.queue = new ResamplingQueue(sampleRate, method.sampleRate, blockSize);
    this.block = new Float32Array(blockSize);
    this.stream = method.open(timeline.reporter, { isResumed: timeline.clock.streamTime(0) > 0 });
    if (typeof this.stream?.push !== 'function' || typeof this.stream.end !== 'function') {
      throw new TypeError('method.open() must return an object with push() and end()');
    }
    timeline.clock.keepsAll = this.stream.keepsHistory === true;
  }

  push(chunk: Float32Array): void {
    const { queue, block } = this;
    for (let offset = 0; offset < chunk.length;) {
      offset = queue.write(chunk, offset);
      for (let surplus; (surplus = queue.surplus(block.length)) >= 0;) {
        this.timeline.heard = (queue.written - surplus) / this.sampleRate;
        this.run(block);
      }
    }
  }

  skip(seconds: number): void {
    const exact = seconds * this.sampleRate + this.owed;
    const count = Math.max(0, Math.round(exact));
    this.owed = exact - count;
    const before = Math.ceil(SECONDS_BEFORE_JUMP * this.sampleRate);
    const after = Math.ceil(SECONDS_AFTER_JUMP * this.sampleRate);
    if (count <= before + after) return this.pushSilence(count);
    this.pushSilence(before);
    this.jumped += count - before - after;
    this.timeline.clock.jump(this.queue.written / this.sampleRate, this.jumped / this.sampleRate);
    this.pushSilence(after);
  }

  end(): void {
    this.timeline.heard = this.queue.written / this.sampleRate;
    for (let left = this.queue.remaining; left > 0; left -= this.block.length) this.run(this.block.subarray(0, left));
    try {
      this.stream.end();
    } catch (error) {
      this.onError(error);
    }
    this.timeline.finish();
  }

  private pushSilence(count: number): void {
    silence ??= new Float32Array(1024);
    for (let left = count; left > 0; left -= silence.length) this.push(silence.subarray(0, left));
  }

  private run(block: Float32Array): void {
    this.queue.read(block);
    try {
      this.stream.push(block);
    } catch (error) {
      this.onError(error);
    }
  }
}
