import { type Reporter, speakerLabel } from '../method.js';
import { findRival } from './activity-features.js';
import type { Path } from './alignment.js';
import type { Decisions } from './decisions.js';
import type { FrameLog } from './frame-log.js';
import { matchLabels } from './labels.js';
import { type Cluster, type Piece } from './piece.js';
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
  private readonly records: number[] = [];
  private switches = 1;
  private spoken = 50;
  private turnFrames = 0;
  private spokenUntil = 0;
  private current = -1;
  /** For how many spoken frames the view has disagreed with the current label. */
  private disagreement = 0;

  constructor(
    private readonly frames: FrameLog,
    private readonly decisions: Decisions,
    report: Reporter,
    private readonly caution: number,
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
    const { frames, labels } = this;
    const rival = findRival(path, index);
    const activity = this.decisions.activity(frames, path, index, rival);
    if (activity.speech < SETTINGS.speechLogOdds) {
      this.segments.push(index, undefined, undefined, activity.change);
      return -1;
    }
    const holder = path.clusters[path.holder(index)];
    const challengerLabel = labels.get(holder);
    let confidence = activity.change;
    if (this.current < 0) this.current = this.labelOf(holder);
    else if (challengerLabel === this.current) this.disagreement = 0;
    else {
      const { current: label, turnFrames, disagreement } = this;
      const incumbent = path.clusters.findIndex((cluster) => labels.get(cluster) === label);
      const pause = index - this.spokenUntil;
      const { due, wrong } = this.decisions.switch({ frames, path, index, activity, label, incumbent, challengerLabel, pause, turnFrames, disagreement, challengerRecord: challengerLabel === undefined ? 0 : (this.records[challengerLabel] ?? 0), incumbentRecord: this.records[label] ?? 0, switchRate: this.switches / this.spoken });
      const caution = this.caution + (challengerLabel === undefined ? SETTINGS.newLabelLogOdds : 0);
      this.disagreement++;
      if (due > SETTINGS.dueLogOdds + caution || wrong > SETTINGS.wrongLogOdds + caution) {
        this.current = this.labelOf(holder);
        this.disagreement = this.turnFrames = 0;
        confidence = due;
        this.records[this.current] = 0.75 * (this.records[this.current] ?? 0) + 0.25 * due;
        this.switches++;
      }
    }
    this.turnFrames++;
    this.switches *= 0.998;
    this.spoken = 0.998 * this.spoken + 1;
    this.spokenUntil = index + 1;
    const isOverlap = rival >= 0 && activity.overlap > SETTINGS.overlapLogOdds;
    const other = labels.get(holder) === this.current ? path.clusters[rival] : holder;
    const second = isOverlap ? (SETTINGS.emit ? this.labelOf(other) : labels.get(other)) : undefined;
    this.segments.push(index, speakerLabel(this.current), second === undefined ? undefined : speakerLabel(second), confidence);
    return this.current;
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
