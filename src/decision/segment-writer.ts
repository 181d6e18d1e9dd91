import { type Reporter, speakerLabel } from '../method.js';

/** A pause of this many seconds ends a segment. */
const SEGMENT_GAP = 0.5;

/** Reports segments from speech frames and changes, given in order. Each turn gets a label of its own. */
export class SegmentWriter {
  private turn = 0;
  private isOpen = false;
  /** The frame after the open segment's last speech; `Infinity` while it has none. */
  private speechEnd = Infinity;

  constructor(
    private readonly report: Reporter,
    private readonly frameSeconds: number,
  ) {}

  /** Frame number `clock` is speech. */
  speech(clock: number): void {
    this.closeAfterGap(clock);
    if (!this.isOpen) this.open(clock, 0);
    this.speechEnd = clock + 1;
  }

  /** A new turn begins at this frame. */
  change(clock: number, confidence: number): void {
    this.close();
    this.turn++;
    this.open(clock, confidence);
  }

  /** All that lies before this frame has been told. */
  settle(clock: number): void {
    this.closeAfterGap(clock);
    this.report.settle(Math.min(clock, this.speechEnd) * this.frameSeconds);
  }

  /** Ends the open segment where its speech did. */
  close(): void {
    if (this.speechEnd === Infinity) return;
    this.report.stop(this.speechEnd * this.frameSeconds);
    this.isOpen = false;
    this.speechEnd = Infinity;
  }

  private open(clock: number, confidence: number): void {
    this.report.start(clock * this.frameSeconds, speakerLabel(this.turn), confidence);
    this.isOpen = true;
  }

  private closeAfterGap(clock: number): void {
    if ((clock - this.speechEnd) * this.frameSeconds >= SEGMENT_GAP) this.close();
  }
}
