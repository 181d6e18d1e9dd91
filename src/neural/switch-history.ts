/** The share of the record of switches that is kept at each spoken frame, and of a label's record at each switch to it. */
const RATE_MEMORY = 0.998;
const RECORD_MEMORY = 0.75;
/** Past this many labels, records are shared, which keeps their number bounded. */
const MOST_RECORDS = 256;

/** What has been committed lately, as far as it bears on whether to switch labels now. */
export class SwitchHistory {
  /** The label of the current turn, or -1 before anybody has spoken. */
  label = -1;
  /** The spoken frames of the current turn, and those at its end in which the path has disagreed with it. */
  turnFrames = 0;
  disagreement = 0;
  spokenUntil = 0;
  private readonly records = new Float32Array(MOST_RECORDS);
  private switches = 1;
  private spoken = 50;

  /** Switches for each spoken frame, over about the last 40 s of speech. */
  get switchRate(): number {
    return this.switches / this.spoken;
  }

  /** A running mean of the confidence of the switches to a label, as log-odds. */
  record(label: number | undefined): number {
    return label === undefined ? 0 : this.records[label % MOST_RECORDS];
  }

  switchTo(label: number, confidence: number): void {
    this.records[label % MOST_RECORDS] = RECORD_MEMORY * this.record(label) + (1 - RECORD_MEMORY) * confidence;
    this.label = label;
    this.disagreement = this.turnFrames = 0;
    this.switches++;
  }

  /** Notes that the frame at `index` was spoken. */
  advance(index: number): void {
    this.turnFrames++;
    this.switches *= RATE_MEMORY;
    this.spoken = RATE_MEMORY * this.spoken + 1;
    this.spokenUntil = index + 1;
  }
}
