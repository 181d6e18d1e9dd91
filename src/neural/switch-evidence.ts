import type { Path } from './alignment.js';
import type { Activity } from './decisions.js';
import { CEPSTRA } from './frame.js';
import type { FrameLog } from './frame-log.js';
import { type Cluster, isVoiced } from './piece.js';
import type { SwitchHistory } from './switch-history.js';

/** The most voiced frames that are read on each side of the frame, and the nearer part of them. */
export const FAR = 24;
export const NEAR = 8;
/** The search for them stops after this many frames. */
const REACH = 64;

/** A frame in which the path's speaker does not hold the label that was committed last. */
export interface SwitchQuestion {
  readonly frames: FrameLog;
  readonly path: Path;
  readonly index: number;
  readonly activity: Activity;
  readonly history: SwitchHistory;
  /** The path's cluster that holds the label of the current turn, or -1. */
  readonly incumbent: number;
  /** The label of the path's speaker, the challenger, if they have one. */
  readonly challengerLabel: number | undefined;
}

/** The voiced frames on one side of a frame. */
interface Side {
  readonly near: Float32Array;
  readonly far: Float32Array;
  count: number;
  /** How many of them, from the nearest on, the path gives to the challenger. */
  run: number;
  /** The frame at which that run ends. */
  edge: number;
  /** By how much the challenger fits better than the incumbent: in all, in the run, and in the nearer part. */
  lead: number;
  runLead: number;
  nearLead: number;
}

export interface SwitchEvidence extends SwitchQuestion {
  readonly challenger: Cluster;
  readonly before: Side;
  readonly after: Side;
}

let sums: Float32Array[] | undefined;

function readSide({ frames, path, index, incumbent }: SwitchQuestion, step: 1 | -1): Side {
  sums ??= Array.from({ length: 4 }, () => new Float32Array(CEPSTRA));
  const [near, far] = [sums[step + 1].fill(0), sums[step + 2].fill(0)];
  const side: Side = { near, far, count: 0, run: 0, edge: index, lead: 0, runLead: 0, nearLead: 0 };
  const challenger = path.holder(index);
  const [first, last] = [Math.max(path.start, index - REACH), Math.min(path.end - 1, index + REACH)];
  for (let at = step > 0 ? index : index - 1; at >= first && at <= last && side.count < FAR; at += step) {
    if (!isVoiced(frames, at)) continue;
    const isInRun = side.run === side.count && path.holder(at) === challenger;
    frames.addTo(at, far);
    side.count++;
    if (incumbent >= 0) side.lead += path.similarity(at, challenger) - path.similarity(at, incumbent);
    if (isInRun) {
      side.run = side.count;
      side.edge = at;
      side.runLead = side.lead;
    }
    if (side.count > NEAR) continue;
    near.set(far);
    side.nearLead = side.lead;
  }
  return side;
}

/** The evidence holds until the next call. */
export function gatherSwitchEvidence(question: SwitchQuestion): SwitchEvidence {
  const challenger = question.path.clusters[question.path.holder(question.index)];
  return { ...question, challenger, before: readSide(question, -1), after: readSide(question, 1) };
}
