import { backEndCosine } from './back-end.js';
import { amount, closeness, mergeDoubt } from './feature-scales.js';
import type { FeatureTable } from './feature-table.js';
import { cosine, logOdds, meanLevel, ONSET, WEIGHT } from './frame.js';
import type { Cluster } from './piece.js';
import { FAR, NEAR, type SwitchEvidence, type SwitchQuestion } from './switch-evidence.js';

function peakOnset({ frames, path }: SwitchQuestion, first: number, last: number): number {
  let peak = 0;
  for (let at = Math.max(first, path.start); at <= last && at < path.end; at++)
    peak = Math.max(peak, frames.value(at, ONSET));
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
  pause: ({ index, history }) => 2 * amount(index - history.spokenUntil, 25) + 1,
  turnFrames: ({ history }) => amount(history.turnFrames, 200),
  disagreement: ({ history }) => 2 * amount(history.disagreement, 100) + 1,
  challengerRecord: ({ history, challengerLabel }) => history.record(challengerLabel) / 2,
  incumbentRecord: ({ history }) => history.record(history.label) / 2,
  switchRate: ({ history }) => Math.log(history.switchRate + 0.002) + 4,
  onsetAtRunStart: (evidence) => peakOnset(evidence, evidence.before.edge - 1, evidence.before.edge + 1),
  onsetHere: (evidence) => peakOnset(evidence, evidence.index - 3, evidence.index + 1),
  onsetAhead: (evidence) => peakOnset(evidence, evidence.index + 2, evidence.index + NEAR),
  levelStep: ({ before, after }) => Math.min(3, Math.abs(meanLevel(after.far) - meanLevel(before.far))) - 1,

  nearSimilarity: ({ before, after }) => closeness(cosine(before.near, after.near)),
  farSimilarity: ({ before, after }) => closeness(cosine(before.far, after.far)),
  backEndSimilarity: ({ before, after }) => closeness(backEndCosine(before.far, after.far)),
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
  incumbentFit: ({ after, path, incumbent }) =>
    incumbent < 0 ? 0 : closeness(cosine(after.far, path.clusters[incumbent].sum)),
  incumbentFitBefore: ({ before, path, incumbent }) =>
    incumbent < 0 ? 0 : closeness(cosine(before.far, path.clusters[incumbent].sum)),
  challengerFit: ({ after, challenger }) => closeness(cosine(after.far, challenger.sum)),

  challengerWeight: ({ challenger }) => amount(challenger.sum[WEIGHT], 300),
  challengerDoubt: ({ challenger }) => mergeDoubt(challenger),
  challengerHadOwnLabel: ({ challenger, challengerLabel }) => amount(framesLabelled(challenger, challengerLabel), 300),
  challengerHadThisLabel: ({ challenger, history }) => amount(framesLabelled(challenger, history.label), 300),
  hasIncumbent: ({ incumbent }) => (incumbent < 0 ? 0 : 1),
  incumbentWeight: /* @__PURE__ */ ofIncumbent(({ sum }) => amount(sum[WEIGHT], 300)),
  incumbentDoubt: /* @__PURE__ */ ofIncumbent(mergeDoubt),
  clusterSimilarity: /* @__PURE__ */ ofIncumbent((incumbent, challenger) =>
    closeness(cosine(incumbent.sum, challenger.sum)),
  ),
  clusterBackEndSimilarity: /* @__PURE__ */ ofIncumbent((a, b) => closeness(backEndCosine(a.sum, b.sum))),
};
