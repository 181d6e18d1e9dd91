import { describeValue } from '../checks.js';
import type { Method, Reporter } from '../method.js';

/** Seconds by which rounding may move a time. */
const SLACK = 1e-9;

/** Passes one stream's reports on, and notes each that the detector would have to correct or drop. */
class Audit implements Reporter {
  /** Seconds of audio that the method has been given. */
  heard = 0;
  isEnding = false;
  private settled = 0;
  /** The latest start or end of a segment, or end of an overlap. */
  private boundary = 0;
  private open?: { start: number; speaker: string };

  constructor(
    private readonly report: Reporter,
    private readonly faults: string[],
  ) {}

  // These are properties, because a method may take its reporter apart.
  readonly start = (time: number, speaker: string, confidence: number): void => {
    if (!(confidence >= 0 && confidence <= 1)) this.faults.push(`a confidence of ${confidence} is not from 0 to 1`);
    this.close('start', time);
    this.open = { start: time, speaker };
    this.report.start(time, speaker, confidence);
  };

  readonly stop = (time: number): void => {
    this.close('stop', time);
    this.report.stop(time);
  };

  readonly overlap = (start: number, end: number, speaker: string): void => {
    const call = `overlap(${start}, ${end}, ${describeValue(speaker)})`;
    if (!this.open) this.faults.push(`${call} came while no segment was open`);
    else if (speaker === this.open.speaker) this.faults.push(`${call} names the speaker of its own segment`);
    if (!(end > start)) this.faults.push(`${call} does not end after it starts`);
    this.advance(call, start);
    this.advance(call, end);
    this.report.overlap(start, end, speaker);
  };

  readonly score = (time: number, value: number): void => {
    if (!Number.isFinite(value)) this.faults.push(`score(${time}, ${value}) is not finite`);
    this.checkTime(`score(${time})`, time);
    this.report.score(time, value);
  };

  readonly settle = (time: number): void => {
    if (!this.isEnding) this.checkHeard(`settle(${time})`, time);
    this.settled = Math.max(this.settled, time);
    this.report.settle(time);
  };

  /** The detector closes the open segment at the end of the stream. */
  finish(): void {
    this.checkLength(this.heard);
  }

  private close(kind: string, time: number): void {
    this.advance(`${kind}(${time})`, time);
    this.checkLength(time);
    this.open = undefined;
  }

  private checkLength(end: number): void {
    if (this.open && end <= this.open.start) this.faults.push(`the segment that starts at ${this.open.start} is empty`);
  }

  private advance(call: string, time: number): void {
    this.checkTime(call, time);
    if (time < this.boundary - SLACK) {
      this.faults.push(`${call} is out of order, since a segment or an overlap has reached ${this.boundary} s`);
    }
    this.boundary = Math.max(this.boundary, time);
  }

  private checkTime(call: string, time: number): void {
    this.checkHeard(call, time);
    if (time < this.settled - SLACK) this.faults.push(`${call} lies before ${this.settled} s, which was settled`);
  }

  private checkHeard(call: string, time: number): void {
    if (!(time <= this.heard + SLACK)) this.faults.push(`${call} is not within the ${this.heard} s heard so far`);
  }
}

/** The same method, which adds a sentence to `faults` for each report that breaks the `Reporter` interface's rules. */
export function audited(method: Method, faults: string[]): Method {
  const { sampleRate, blockSize } = method;
  return {
    sampleRate,
    blockSize,
    open(report) {
      const audit = new Audit(report, faults);
      const stream = method.open(audit);
      let samples = 0;
      return {
        push(block) {
          audit.heard = (samples += block.length) / sampleRate;
          stream.push(block);
        },
        end() {
          audit.isEnding = true;
          stream.end();
          audit.finish();
        },
      };
    },
  };
}
