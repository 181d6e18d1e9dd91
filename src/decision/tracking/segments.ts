import type { Reporter } from '../../method.js';
import { TICK_SECONDS } from '../../models/neural/tick.js';
import { sigmoid } from '../../models/sigmoid.js';
import { TUNED } from './tuned.js';

/** Turns decisions about ticks into a method's reports. */
export class SegmentReporter {
  private label: string | undefined;
  private open = false;
  private spokenUntil = 0;

  /** @param calibrate Turns the judge's log odds at a change into those that it is right. */
  constructor(
    private readonly report: Reporter,
    private readonly calibrate: (odds: number) => number = (odds) => odds,
  ) {}

  /**
   * Takes the decision about the next tick.
   * @param label Who speaks in it, if anybody does.
   * @param odds The judge's log odds of a change near it.
   */
  push(index: number, label: string | undefined, odds: number): void {
    const time = index * TICK_SECONDS;
    const changed = label !== undefined && label !== this.label;
    if (index > this.spokenUntil && (changed || index - this.spokenUntil >= TUNED.segmentGap)) this.end();
    this.report.score(time, sigmoid(odds));
    if (label !== undefined) {
      if (changed || !this.open) this.report.start(time, label, sigmoid(this.calibrate(odds)));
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
