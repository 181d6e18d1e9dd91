import { type Reporter, speakerLabel } from '../method.js';
import { findRival } from './activity-features.js';
import type { Path } from './alignment.js';
import type { Decisions } from './decisions.js';
import type { FrameLog } from './frame-log.js';
import { matchLabels } from './labels.js';
import { type Cluster, isVoiced, type Piece } from './piece.js';
import { SegmentReporter } from './segment-reporter.js';
import { SETTINGS } from './settings.js';

const NO_CHANGE = -10;

/** Gives frames their final labels, in order, from whatever view is current when their time comes. */
export class Committer {
  /** How many frames are committed. */
  length = 0;
  private readonly segments: SegmentReporter;
  /** The label of each of the latest frames in which somebody spoke, or -1. */
  private readonly history: number[] = [];
  private labels = new Map<Cluster, number>();
  private lastSwap = -9;
  private current = -1;
  /** For how many spoken frames the view has disagreed with the current label. */
  private disagreement = 0;

  constructor(
    private readonly frames: FrameLog,
    private readonly decisions: Decisions,
    report: Reporter,
  ) {
    this.segments = new SegmentReporter(report);
  }

  /** Notes on each piece the label that most of its committed frames got. */
  markPieces(pieces: readonly Piece[]): void {
    const offset = this.length - this.history.length;
    for (const piece of pieces) {
      const labels = this.history.slice(Math.max(0, piece.start - offset), Math.max(0, piece.end - offset));
      piece.labelledFrames = 0;
      for (let i = 0; i < labels.length; i++) {
        if (labels[i] < 0 || labels[i] === labels[i - 1]) continue;
        const count = labels.reduce((total, label) => total + Number(label === labels[i]), 0);
        if (count > piece.labelledFrames) [piece.label, piece.labelledFrames] = [labels[i], count];
      }
    }
  }

  forgetBefore(index: number): void {
    this.history.splice(0, this.history.length - (this.length - index));
  }

  /** Adopts a new view of who the speakers are. */
  setSpeakers(speakers: readonly Cluster[]): void {
    this.labels = matchLabels(speakers);
  }

  /** Commits the frames before `until`. Without a path, nobody speaks in them. */
  commit(until: number, path?: Path): void {
    for (; this.length < until; this.length++) {
      if (path) this.history.push(this.commitFrame(this.length, path));
      else {
        this.history.push(-1);
        this.segments.push(this.length, undefined, undefined, NO_CHANGE);
      }
    }
  }

  end(): void {
    this.segments.end();
  }

  private commitFrame(index: number, path: Path): number {
    let rival = findRival(path, index);
    const activity = this.decisions.activity(this.frames, path, index, rival);
    if (activity.speech < SETTINGS.speechLogOdds) {
      this.segments.push(index, undefined, undefined, activity.change);
      return -1;
    }
    let floor = path.holder(index);
    const swapped = rival >= 0 && activity.holder < -SETTINGS.override;
    if (swapped) [floor, rival] = [rival, floor];
    const holder = path.clusters[floor];
    const agrees = this.labels.get(holder) === this.current;
    this.disagreement = agrees ? 0 : this.disagreement + 1;
    if (!agrees && (this.current < 0 || swapped || this.lastSwap > index - 4 || this.isTimely(index, path) || this.disagreement > SETTINGS.persistence)) {
      this.current = this.labelOf(holder);
      this.disagreement = 0;
    }
    if (swapped) this.lastSwap = index;
    const isOverlap = rival >= 0 && activity.overlap > SETTINGS.overlapLogOdds;
    const second = isOverlap ? this.labels.get(path.clusters[rival]) : undefined;
    this.segments.push(index, speakerLabel(this.current), second === undefined ? undefined : speakerLabel(second), activity.change);
    return this.current;
  }

  /** Whether the turn that the path has at `index` began so lately that a change reported now is still on time. */
  private isTimely(index: number, path: Path): boolean {
    for (let at = index - 1, voiced = 0; at >= path.start && voiced <= SETTINGS.timely; at--) {
      if (path.changesAt(at, index)) return true;
      if (isVoiced(this.frames, at)) voiced++;
    }
    return false;
  }

  /** A newcomer gets the first label that nobody holds, so one that was given by mistake is used again. */
  private labelOf(speaker: Cluster): number {
    let label = this.labels.get(speaker);
    if (label !== undefined) return label;
    const taken = new Set(this.labels.values());
    for (label = 0; taken.has(label);) label++;
    this.labels.set(speaker, label);
    return label;
  }
}
