import type { Reporter } from '../method.js';
import { findRival } from './activity-features.js';
import type { Path } from './alignment.js';
import type { Activity, Decisions } from './decisions.js';
import type { FrameLog } from './frame-log.js';
import type { Labels, Speaker } from './labels.js';
import type { Cluster, Piece } from './piece.js';
import { SegmentReporter } from './segment-reporter.js';
import { SETTINGS, type Thresholds } from './settings.js';
import { SwitchHistory } from './switch-history.js';

/** The log-odds of a change where nobody speaks. */
const NO_CHANGE = -10;
const NOBODY = -1;

export interface CommitRules extends Thresholds {
  /** Until this many speakers have a label, every newcomer gets one. */
  readonly minSpeakers: number;
  /** Whether a speaker may get their label from an overlap, before any turn of their own. */
  readonly labelsOverlaps: boolean;
}

/** Gives frames their final labels, in order, from whatever view is current when their time comes. */
export class Committer {
  /** How many frames are committed. */
  length = 0;
  private readonly segments: SegmentReporter;
  private readonly history = new SwitchHistory();
  /** The labels of the latest frames. */
  private readonly recent: number[] = [];
  private speaker?: Speaker;
  /** The second voice of the latest overlap. */
  private second?: { cluster: Cluster; name: string };

  constructor(
    private readonly frames: FrameLog,
    private readonly labels: Labels,
    private readonly decisions: Decisions,
    private readonly rules: CommitRules,
    report: Reporter,
  ) {
    this.segments = new SegmentReporter(report);
  }

  /** Commits the frames before `until`. Without a path, nobody speaks in them. */
  commit(until: number, path?: Path): void {
    for (; this.length < until; this.length++) this.recent.push(this.commitFrame(this.length, path));
  }

  /** Notes on each piece the label that most of its committed frames got. */
  markPieces(pieces: readonly Piece[]): void {
    const { recent } = this;
    const offset = this.length - recent.length;
    for (const piece of pieces) {
      const [from, to] = [Math.max(0, piece.start - offset), Math.min(recent.length, piece.end - offset)];
      piece.labelledFrames = 0;
      for (let first = from; first < to; first++) {
        if (recent[first] === NOBODY || (first > from && recent[first] === recent[first - 1])) continue;
        let count = 0;
        for (let at = first; at < to; at++) if (recent[at] === recent[first]) count++;
        if (count <= piece.labelledFrames) continue;
        piece.label = recent[first];
        piece.labelledFrames = count;
      }
    }
  }

  /** Lets go of the labels of the frames before `index`. */
  dropBefore(index: number): void {
    this.recent.splice(0, this.recent.length - (this.length - index));
  }

  end(): void {
    this.segments.end();
  }

  private commitFrame(index: number, path?: Path): number {
    const rival = path ? findRival(path, index) : NOBODY;
    const activity = path && this.decisions.activity(this.frames, path, index, rival);
    const change = activity?.change ?? NO_CHANGE;
    if (!path || !activity || (activity.speech < SETTINGS.speechLogOdds && !path.isAssured(index))) {
      this.segments.push(index, change);
      return NOBODY;
    }
    const holder = path.clusters[path.holder(index)];
    const confidence = this.follow(path, index, activity);
    this.history.advance(index);
    // Where the path's speaker was denied the floor, they are the second voice.
    const other = this.labels.get(holder) === this.history.label ? path.clusters[rival] : holder;
    const isOverlap = rival !== NOBODY && activity.overlap > SETTINGS.overlapLogOdds;
    const second = isOverlap ? this.callSecond(other) : undefined;
    this.segments.push(index, change, this.speaker && { speaker: this.speaker, confidence, second });
    this.labels.survey?.hear(this.history.label, index);
    return this.history.label;
  }

  /** Switches to the path's speaker, if that is wise. Returns the log-odds that this is a change. */
  private follow(path: Path, index: number, activity: Activity): number {
    const { frames, history, labels, rules } = this;
    const challenger = path.clusters[path.holder(index)];
    const challengerLabel = labels.get(challenger);
    if (challengerLabel === history.label) {
      history.disagreement = 0;
      return NO_CHANGE;
    }
    if (!this.speaker) {
      history.label = labels.give(challenger);
      this.speaker = labels.call(challenger);
      return NO_CHANGE;
    }
    const incumbent = path.clusters.findIndex((cluster) => labels.get(cluster) === history.label);
    const { due, wrong } = this.decisions.switch({
      frames,
      path,
      index,
      activity,
      history,
      incumbent,
      challengerLabel,
    });
    const isOwed = challengerLabel === undefined && labels.count < rules.minSpeakers;
    if (isOwed || due > rules.dueLogOdds || wrong > rules.wrongLogOdds) {
      const label = labels.give(challenger);
      // A speaker whom the view had lost gets the current label back, and the turn goes on.
      if (label !== history.label) this.speaker = labels.call(challenger, this.speaker.name);
      history.switchTo(label, due);
    } else history.disagreement++;
    return due;
  }

  private callSecond(cluster: Cluster): string | undefined {
    if (this.labels.get(cluster) === undefined && !this.rules.labelsOverlaps) return undefined;
    if (this.second?.cluster !== cluster) this.second = { cluster, name: this.labels.call(cluster).name };
    return this.second.name;
  }
}
