import { checkInteger, checkNumber, checkOptions, describeValue } from '../checks.js';
import type { Detection, DetectorEvents, VoiceProfile } from '../events.js';
import type { Method } from '../method.js';
import { checkSamples } from '../signal/samples.js';
import { StreamClock } from './clock.js';
import { Emitter } from './emitter.js';
import { Feed } from './feed.js';
import { Timeline } from './timeline.js';

/** The options of a detector. */
export interface DetectorOptions {
  /** The rate of the audio that you push, from 8,000 to 192,000 Hz. */
  sampleRate: number;
  /** How to find the changes. */
  method: Method;
  /**
   * The time of the first sample, in seconds. Default 0. Above 0, the stream is taken to continue an earlier one, whose
   * `voices()` can be given to `neural` to keep its labels.
   */
  startTime?: number;
}

export const DETECTOR_OPTIONS = ['sampleRate', 'method', 'startTime'];
export const EVENT_NAMES = ['change', 'start', 'segment', 'overlap', 'score'] as const;
export const MIN_SAMPLE_RATE = 8000;
export const MAX_SAMPLE_RATE = 192_000;

const DEFAULT_BLOCK_SECONDS = 0.02;
const LONGEST_BLOCK_SECONDS = 30;
const LONGEST_SKIP_SECONDS = 1e9;

/**
 * Hears when the speaker changes in one stream of audio. Events do not depend on how the stream is cut into chunks.
 *
 * Listeners run before `push`, `skip` or `end` returns. If one throws, every event is still delivered, and the call
 * then throws that error.
 */
export class SpeakerChangeDetector extends Emitter<DetectorEvents> {
  /** The rate of the input, in Hz. */
  readonly sampleRate: number;
  private readonly method: Method;
  private readonly blockSize: number;
  private timeline!: Timeline;
  private feed!: Feed;
  private ended = false;
  /** The index of the pending event that listeners have now, or -1. */
  private emitting = -1;
  private busy = false;
  private failure?: { error: unknown };
  private readonly onError = (error: unknown): void => void (this.failure ??= { error });

  /** @param options The audio's rate, and the method. */
  constructor(options: DetectorOptions) {
    super(EVENT_NAMES);
    checkOptions('SpeakerChangeDetector', options, DETECTOR_OPTIONS);
    this.sampleRate = checkNumber('sampleRate', options.sampleRate, MIN_SAMPLE_RATE, MAX_SAMPLE_RATE);
    this.method = options.method;
    this.blockSize = blockSizeOf(options.method);
    const { startTime = 0 } = options;
    this.begin(checkNumber('startTime', startTime, 0, LONGEST_SKIP_SECONDS));
  }

  /**
   * No later event will concern a time before this, but for the `start` of the segment that is still open, which its
   * `start` event has already told. After `end()` it is the length of the stream.
   */
  get settledUntil(): number {
    return this.emitting < 0 ? this.timeline.settledUntil : this.timeline.pending[this.emitting].settled;
  }

  /** Takes the next mono samples. A bad chunk is refused whole. The array is neither kept nor changed. */
  push(chunk: Float32Array): void {
    this.checkOpen('push');
    this.feed.push(checkSamples('chunk', chunk));
    this.deliver();
  }

  /** Lets time pass in which nothing is heard, as when packets are lost. A long gap costs no more than a short one. */
  skip(seconds: number): void {
    this.checkOpen('skip');
    this.feed.skip(checkNumber('seconds', seconds, 0, LONGEST_SKIP_SECONDS));
    this.deliver();
  }

  /** Decides what is left, and closes the last segment. A second call does nothing. */
  end(): void {
    if (this.ended) return;
    this.ended = true;
    this.feed.end();
    this.deliver();
  }

  /** Drops the stream, with whatever it has not emitted, and begins a new one at time 0. Listeners stay. */
  reset(): void {
    this.begin(0);
  }

  /**
   * A profile for each voice that has a label so far, named by it. With `startTime`, they let another detector carry
   * on. Without it, they name the same people in another recording. The file mode has labels only after `end()`.
   */
  voices(): VoiceProfile[] {
    const { stream } = this.feed;
    if (!stream.voices) throw new TypeError('voices() needs a method that knows voices, such as neural()');
    return stream.voices();
  }

  /**
   * The file mode's result for the stream so far, under the labels that were given live. It needs
   * `neural({ history: true })`, emits no events, and leaves the stream as it is.
   */
  refine(): Detection {
    const { stream } = this.feed;
    if (!stream.refine) throw new TypeError('refine() needs the method neural({ history: true })');
    const timeline = new Timeline(() => false, this.timeline.clock);
    timeline.heard = this.timeline.heard;
    stream.refine(timeline.reporter);
    return timeline.toDetection();
  }

  private begin(startTime: number): void {
    const timeline = new Timeline(() => this.hasListeners('score'), new StreamClock(startTime));
    this.feed = new Feed(this.method, this.blockSize, this.sampleRate, timeline, this.onError);
    this.timeline = timeline;
    this.emitting = -1;
    this.ended = false;
  }

  private checkOpen(call: string): void {
    if (this.ended) throw new Error(`${call}() was called after end(); reset() begins a new stream`);
  }

  /** A listener may call back in. Its events join the queue that the outer call is emitting. */
  private deliver(): void {
    if (this.busy || (this.timeline.pending.length === 0 && !this.failure)) return;
    this.busy = true;
    while (++this.emitting < this.timeline.pending.length) {
      const { name, event } = this.timeline.pending[this.emitting];
      this.emit(name, event, this.onError);
    }
    this.timeline.pending.length = 0;
    this.emitting = -1;
    this.busy = false;
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure.error;
  }
}

/** Returns a detection that fills as `detector` emits its events. */
export function collectDetection(detector: SpeakerChangeDetector): Detection {
  const detection: Detection = { changes: [], segments: [], overlaps: [] };
  detector.on('change', (change) => detection.changes.push(change));
  detector.on('segment', (segment) => detection.segments.push(segment));
  detector.on('overlap', (overlap) => detection.overlaps.push(overlap));
  return detection;
}

/** Finds the changes, segments and overlaps of a whole recording. */
export function detectSpeakerChanges(samples: Float32Array, options: DetectorOptions): Detection {
  const detector = new SpeakerChangeDetector(options);
  const detection = collectDetection(detector);
  detector.push(samples);
  detector.end();
  return detection;
}

function blockSizeOf(method: Method): number {
  if (typeof method?.open !== 'function') {
    throw new TypeError(`method must be what a call such as neural() or bic() returns, got ${describeValue(method)}`);
  }
  const rate = checkNumber('method.sampleRate', method.sampleRate, 4000, MAX_SAMPLE_RATE);
  const blockSize = method.blockSize ?? Math.round(DEFAULT_BLOCK_SECONDS * rate);
  return checkInteger('method.blockSize', blockSize, 1, LONGEST_BLOCK_SECONDS * rate);
}
