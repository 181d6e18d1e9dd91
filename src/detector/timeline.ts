import { describeValue } from '../checks.js';
import type { Detection, DetectorEvents, Segment } from '../events.js';
import type { Reporter } from '../method.js';
import { StreamClock } from './clock.js';

/** An event that waits to be emitted, with the `settledUntil` that held when it was reported. */
export interface PendingEvent {
  name: keyof DetectorEvents;
  event: DetectorEvents[keyof DetectorEvents];
  settled: number;
}

/**
 * Turns a method's reports into events. Whatever the method says, segments stay in order and no time lies before what
 * is settled or after what was heard.
 */
export class Timeline {
  readonly pending: PendingEvent[] = [];
  /** The method time that the input has reached, for the reports being made now. */
  heard = 0;
  /** The next two are method times. */
  private settled = 0;
  private boundary = 0;
  private open?: Omit<Segment, 'end'>;
  private previous?: string;
  private finished = false;

  /** Plain functions, so that a method may take them apart. */
  readonly reporter: Reporter = {
    start: (time, speaker, confidence, match) => this.start(time, speaker, confidence, match),
    stop: (time) => void this.stop(time),
    overlap: (start, end, speaker) => this.overlap(start, end, speaker),
    score: (time, value) => this.score(time, value),
    settle: (time) => this.settle(time),
  };

  constructor(
    private readonly wantsScores: () => boolean,
    readonly clock: StreamClock = new StreamClock(0),
  ) {}

  get settledUntil(): number {
    return this.clock.streamTime(this.settled);
  }

  /** Closes the open segment, and ignores any later report. */
  finish(): void {
    this.stop(this.heard);
    this.settle(this.heard);
    this.finished = true;
  }

  /** Finishes, and returns all events as one result. */
  toDetection(): Detection {
    this.finish();
    const all = <Name extends keyof DetectorEvents>(wanted: Name): DetectorEvents[Name][] =>
      this.pending.filter(({ name }) => name === wanted).map(({ event }) => event as DetectorEvents[Name]);
    return { changes: all('change'), segments: all('segment'), overlaps: all('overlap') };
  }

  private start(methodTime: number, speaker: string, confidence: number, match?: number): void {
    checkSpeaker(speaker);
    const score = Math.min(1, Math.max(0, reported('confidence', confidence)));
    const who = match === undefined ? { speaker } : { speaker, match: reported('match', match) };
    const time = this.stop(methodTime);
    const { previous } = this;
    if (previous !== undefined && previous !== speaker) {
      this.queue('change', { time, detectedAt: this.clock.streamTime(this.heard), score, ...who, previous });
    }
    this.queue('start', { time, ...who });
    this.open = { start: time, ...who };
    this.previous = speaker;
  }

  /** Returns the stream time of the boundary. */
  private stop(methodTime: number): number {
    this.boundary = Math.max(this.boundary, this.confine(methodTime));
    const end = this.clock.streamTime(this.boundary);
    if (this.open) {
      const { start, ...who } = this.open;
      this.queue('segment', { start, end, ...who });
    }
    this.open = undefined;
    return end;
  }

  /** The segment around an overlap cannot end before it, and the next overlap follows it. */
  private overlap(methodStart: number, methodEnd: number, speaker: string): void {
    checkSpeaker(speaker);
    const [from, to] = [Math.max(this.boundary, this.confine(methodStart)), this.confine(methodEnd)];
    if (!this.open || this.open.speaker === speaker || to <= from) return;
    this.boundary = to;
    this.queue('overlap', { start: this.clock.streamTime(from), end: this.clock.streamTime(to), speaker });
  }

  private score(methodTime: number, value: number): void {
    if (!this.wantsScores()) return;
    this.queue('score', { time: this.clock.streamTime(this.confine(methodTime)), value: reported('score', value) });
  }

  private settle(methodTime: number): void {
    this.settled = this.confine(methodTime);
    this.clock.forget(this.settled);
  }

  private confine(methodTime: number): number {
    return Math.max(this.settled, Math.min(this.heard, reported('time', methodTime)));
  }

  private queue<Name extends keyof DetectorEvents>(name: Name, event: DetectorEvents[Name]): void {
    if (!this.finished) this.pending.push({ name, event, settled: this.settledUntil });
  }
}

function checkSpeaker(speaker: unknown): void {
  if (typeof speaker !== 'string') {
    throw new TypeError(`the method must report a string as speaker, got ${describeValue(speaker)}`);
  }
}

function reported(name: string, value: unknown): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  throw new TypeError(`the method must report a number as ${name}, got ${describeValue(value)}`);
}
