import type { Reporter } from '../../method.js';
import { TICK_SECONDS } from '../../models/neural/tick.js';
import { sigmoid } from '../../models/sigmoid.js';
import { TUNED } from './tuned.js';

/** Turns decisions about ticks into a method's reports. */
export class SegmentReporter {
  private label: string | undefined;
  private open = false;
  private spokenUntil = 0;

  constructor(private readonly report: Reporter) {}

  /**
   * Takes the decision about the next tick.
   * @param label Who speaks in it, if anybody does.
   * @param confidence The log odds that a change reported here would be right.
   */
  push(index: number, label: string | undefined, confidence: number): void {
    const time = index * TICK_SECONDS;
    const changed = label !== undefined && label !== this.label;
    if (index > this.spokenUntil && (changed || index - this.spokenUntil >= TUNED.segmentGap)) this.end();
    this.report.score(time, sigmoid(confidence));
    if (label !== undefined) {
      if (changed || !this.open) this.report.start(time, label, sigmoid(confidence));
      this.label = label;
      this.open = true;
      this.spokenUntil = index + 1;
    }
    this.report.settle((this.open ? this.spokenUntil : index + 1) * TICK_SECONDS);
  }

  end(): void {
    if (this.open) this.report.stop(this.spokenUntil * TICK_SECONDS);
    this.open = false;
  }
}
