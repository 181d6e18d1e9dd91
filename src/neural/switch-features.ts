import type { Path } from './alignment.js';
import type { Activity } from './decisions.js';
import type { FeatureTable } from './feature-table.js';
import { amount, closeness } from './feature-scales.js';
import { cosine, FRAME_SIZE, logOdds, meanLevel, ONSET, VOICEPRINT, WEIGHT } from './frame.js';
import type { FrameLog } from './frame-log.js';
import { type Cluster, isVoiced } from './piece.js';

/** The most voiced frames that are read on each side of the frame, and the nearer part of them. */
const FAR = 24;
const NEAR = 8;
/** The search for them stops after this many frames. */
const REACH = 64;

/** A frame in which the path's speaker does not hold the label that was committed last. */
export interface SwitchQuestion {
  readonly frames: FrameLog;
  readonly path: Path;
  readonly index: number;
  readonly activity: Activity;
  /** The label that was committed last, and the path's cluster that holds it, or -1. */
  readonly label: number;
  readonly incumbent: number;
  /** The label of the path's speaker, if they have one. */
  readonly challengerLabel: number | undefined;
  /** Frames since anybody spoke; spoken frames since the last switch; and those in which the path has disagreed. */
  readonly pause: number;
  readonly turnFrames: number;
  readonly disagreement: number;
  /** Running means of the confidence of earlier switches to the two labels, as log-odds, and of switches a frame. */
  readonly challengerRecord: number;
  readonly incumbentRecord: number;
  readonly switchRate: number;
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
  sums ??= Array.from({ length: 4 }, () => new Float32Array(FRAME_SIZE));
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
    if (isInRun) [side.run, side.edge, side.runLead] = [side.count, at, side.lead];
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

function peakOnset({ frames, path }: SwitchQuestion, first: number, last: number): number {
  let peak = 0;
  for (let at = Math.max(first, path.start); at <= last && at < path.end; at++) peak = Math.max(peak, frames.value(at, ONSET));
  return logOdds(peak) / 3 + 1;
}

const framesLabelled = ({ pieces }: Cluster, label?: number): number =>
  pieces.reduce((total, piece) => total + (piece.label === label ? piece.labelledFrames : 0), 0);
const ofIncumbent =
  (feature: (incumbent: Cluster, challenger: Cluster) => number) =>
  ({ path, incumbent, challenger }: SwitchEvidence): number =>
    incumbent < 0 ? 0 : feature(path.clusters[incumbent], challenger);

/** The inputs of the switch network, each scaled to about unit size. */
export const SWITCH_FEATURES: FeatureTable<SwitchEvidence> = {
  changeNear: ({ activity }) => activity.change / 3,
  challengerSpeaks: ({ activity }) => activity.holder / 3,
  overlap: ({ activity }) => activity.overlap / 3 + 1,
  speech: ({ activity }) => activity.speech / 4 - 1,
  pause: ({ pause }) => 2 * amount(pause, 25) + 1,
  turnFrames: ({ turnFrames }) => amount(turnFrames, 200),
  disagreement: ({ disagreement }) => 2 * amount(disagreement, 100) + 1,
  challengerRecord: ({ challengerRecord }) => challengerRecord / 2,
  incumbentRecord: ({ incumbentRecord }) => incumbentRecord / 2,
  switchRate: ({ switchRate }) => Math.log(switchRate + 0.002) + 4,
  onsetAtRunStart: (evidence) => peakOnset(evidence, evidence.before.edge - 1, evidence.before.edge + 1),
  onsetHere: (evidence) => peakOnset(evidence, evidence.index - 3, evidence.index + 1),
  onsetAhead: (evidence) => peakOnset(evidence, evidence.index + 2, evidence.index + NEAR),
  levelStep: ({ before, after }) => Math.min(3, Math.abs(meanLevel(after.far) - meanLevel(before.far))) - 1,

  nearSimilarity: ({ before, after }) => closeness(cosine(before.near, after.near)),
  farSimilarity: ({ before, after }) => closeness(cosine(before.far, after.far)),
  voiceprintSimilarity: ({ before, after }) => closeness(cosine(before.far, after.far, VOICEPRINT)),
  weightBefore: ({ before }) => amount(before.far[WEIGHT], FAR),
  weightAfter: ({ after }) => amount(after.far[WEIGHT], FAR),
  framesAfter: ({ after }) => after.count / 12 - 1,
  runBefore: ({ before }) => 2 * amount(before.run, FAR) + 1,
  runAfter: ({ after }) => 2 * amount(after.run, FAR),
  runIsOpen: ({ after }) => (after.run === after.count ? 1 : 0),
  nearLeadBefore: ({ before }) => Math.asinh(before.nearLead),
  leadBefore: ({ before }) => Math.asinh(before.lead / 2),
  runLeadBefore: ({ before }) => Math.asinh(before.runLead / 2),
  nearLeadAfter: ({ after }) => Math.asinh(after.nearLead),
  runLeadAfter: ({ after }) => Math.asinh(after.runLead / 2),
  incumbentFit: ({ after, path, incumbent }) => (incumbent < 0 ? 0 : closeness(cosine(after.far, path.clusters[incumbent].sum))),
  incumbentFitBefore: ({ before, path, incumbent }) => (incumbent < 0 ? 0 : closeness(cosine(before.far, path.clusters[incumbent].sum))),
  challengerFit: ({ after, challenger }) => closeness(cosine(after.far, challenger.sum)),

  challengerWeight: ({ challenger }) => amount(challenger.sum[WEIGHT], 300),
  challengerDoubt: ({ challenger }) => Math.max(-8, challenger.mergeLogOdds) / 3 + 1,
  challengerHadOwnLabel: ({ challenger, challengerLabel }) => amount(framesLabelled(challenger, challengerLabel), 300),
  challengerHadThisLabel: ({ challenger, label }) => amount(framesLabelled(challenger, label), 300),
  hasIncumbent: ({ incumbent }) => (incumbent < 0 ? 0 : 1),
  incumbentWeight: ofIncumbent(({ sum }) => amount(sum[WEIGHT], 300)),
  incumbentDoubt: ofIncumbent(({ mergeLogOdds }) => Math.max(-8, mergeLogOdds) / 3 + 1),
  clusterSimilarity: ofIncumbent((incumbent, challenger) => closeness(cosine(incumbent.sum, challenger.sum))),
  clusterVoiceprintSimilarity: ofIncumbent((a, b) => closeness(cosine(a.sum, b.sum, VOICEPRINT))),
};
