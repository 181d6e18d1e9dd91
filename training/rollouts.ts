// Runs the library's decoder on the simulated conversations, and writes what its networks are asked, with the right
// answers. So they learn from the situations that the decoder really gets into.
// Usage: rollouts.ts WORK_FOLDER ROUND CONVERSATIONS. In round 0 there are no networks yet, and the truth decides.
import { type Reporter, speakerLabel } from '../src/method.js';
import { createRandom } from '../src/models/random.js';
import { ACTIVITY_INPUTS, ActivityFeatures } from '../src/neural/activity-features.js';
import { type Decisions, learnedDecisions } from '../src/neural/decisions.js';
import { Decoder } from '../src/neural/decoder.js';
import { featureWriter } from '../src/neural/feature-table.js';
import { FRAME_SECONDS, WEIGHT } from '../src/neural/frame.js';
import { FrameLog } from '../src/neural/frame-log.js';
import { MERGE_FEATURES } from '../src/neural/merge-features.js';
import type { Cluster } from '../src/neural/piece.js';
import { gatherSwitchEvidence } from '../src/neural/switch-evidence.js';
import { SWITCH_FEATURES } from '../src/neural/switch-features.js';
import { type Conversation, readConversations } from './conversation.js';
import { perturb, stockVoices } from './perturbation.js';
import { rowWriter } from './rows.js';
import { changeFrames, comingVoice, mainVoice, NEAR, VoiceTally } from './truth.js';

const LAGS = [47, 22, 22, 22, 10, 10, 4];
const OPTIONS = { minSpeakers: 1, maxSpeakers: Infinity, voices: [], nameThreshold: 1, resumed: [] };
/** Fixed, so that the shipped thresholds can be chosen after training. */
const LIVE = { mergeLogOdds: 0.7, mergeRelief: 0, scrapRelief: 0, dueLogOdds: 0, wrongLogOdds: 1.5 };
const FILE = { mergeLogOdds: 0.3, mergeRelief: 0, scrapRelief: 0, dueLogOdds: -1.5, wrongLogOdds: 1.5 };
/** The shares of questions that are kept. Neighbouring frames ask much the same, and so do a live stream's revisions. */
const KEPT = { activity: 0.1, liveMerge: 0.15 };

const [work, round, count] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];
const random = createRandom(round + 1);
const learned = round > 0 ? learnedDecisions() : undefined;
const sure = (answer: boolean): number => (answer ? 5 : -5);

const rows = {
  merge: rowWriter(`${work}/merge-${round}.f32`, Object.keys(MERGE_FEATURES).length),
  activity: rowWriter(`${work}/activity-${round}.f32`, ACTIVITY_INPUTS),
  switch: rowWriter(`${work}/switch-${round}.f32`, Object.keys(SWITCH_FEATURES).length),
};
const [writeMerge, writeSwitch] = [featureWriter(MERGE_FEATURES), featureWriter(SWITCH_FEATURES)];
const activityFeatures = new ActivityFeatures();

function roll({ frames: heard, talkers }: Conversation, lag: number): void {
  const changes = changeFrames(talkers);
  const changeWithin = (from: number, to: number): boolean => changes.some((at) => at >= from && at <= to);
  const voices = new WeakMap<Cluster, number>();
  const voiceOf = (cluster: Cluster): number => {
    if (!voices.has(cluster)) voices.set(cluster, mainVoice(cluster, talkers));
    return voices.get(cluster) ?? 0;
  };
  // Whose voice each label has stood for so far, and whose the current turn began with.
  const meanings = new Map<string, VoiceTally>();
  let turn: { speaker: string; start: number; voice: number } | undefined;
  const report: Reporter = {
    start(time, speaker) {
      const start = Math.round(time / FRAME_SECONDS);
      if (speaker !== turn?.speaker) turn = { speaker, start, voice: comingVoice(talkers, start, NEAR) };
      if (!meanings.has(speaker)) meanings.set(speaker, new VoiceTally());
    },
    score(time) {
      const now = talkers[Math.round(time / FRAME_SECONDS)];
      if (now && turn) meanings.get(turn.speaker)?.add(now);
    },
    stop() {},
    overlap() {},
    settle() {},
  };
  const decisions: Decisions = {
    merge(evidence) {
      const [smaller, larger] = [evidence.smaller, evidence.larger].map((cluster) => mainVoice(cluster, talkers));
      const isSame = smaller === 0 || smaller === larger;
      // A mistake costs more when more speech depends on it.
      const importance = (Math.min(evidence.smaller.sum[WEIGHT], 500) / 30) ** 0.5;
      if (lag === Infinity || random() < KEPT.liveMerge)
        rows.merge((row) => writeMerge(evidence, row), [isSame, importance]);
      return learned?.merge(evidence) ?? sure(isSame);
    },
    activity(frames, path, index, rival) {
      const now = talkers[index];
      if (random() < KEPT.activity) {
        const [holderVoice, rivalVoice] = [path.holder(index), rival].map((i) =>
          i < 0 ? 0 : voiceOf(path.clusters[i]),
        );
        const [holds, rivals] = [(now & holderVoice) > 0, (now & rivalVoice) > 0];
        const both = (now & (now - 1)) > 0 && holderVoice !== rivalVoice && (holds || rivals);
        const answers = [now > 0, both, holds, changeWithin(index - NEAR, index + NEAR), holds !== rivals];
        rows.activity((row) => activityFeatures.write(frames, path, index, rival, row), answers);
      }
      return (
        learned?.activity(frames, path, index, rival) ?? { speech: sure(now > 0), overlap: -5, holder: 0, change: 0 }
      );
    },
    switch(question) {
      const { index, path, history, challengerLabel } = question;
      const coming = comingVoice(talkers, index, NEAR);
      const isNews = coming !== 0 && (coming !== turn?.voice || turn.start < index - 2 * NEAR);
      const due = isNews && changeWithin(Math.max(index - NEAR, (turn?.start ?? 0) + 1), index + NEAR / 2);
      const meant = (some: number): number | undefined => meanings.get(speakerLabel(some))?.main;
      const challenger =
        challengerLabel === undefined ? voiceOf(path.clusters[path.holder(index)]) : meant(challengerLabel);
      const lasting = comingVoice(talkers, index, 3 * NEAR);
      const wrong = lasting !== 0 && lasting !== meant(history.label) && lasting === challenger;
      rows.switch((row) => writeSwitch(gatherSwitchEvidence(question), row), [due, wrong]);
      return learned?.switch(question) ?? { due: sure(due), wrong: sure(wrong && random() < 0.1) };
    },
  };
  const log = new FrameLog();
  for (const frame of heard) log.push(frame);
  new Decoder(log, { ...OPTIONS, lag, thresholds: lag < Infinity ? LIVE : FILE }, report, decisions).end();
}

const stock = stockVoices(work);
let done = 0;
for (const conversation of readConversations(work)) {
  if (done++ === count) break;
  perturb(conversation, stock, random);
  roll(conversation, Infinity);
  roll(conversation, LAGS[Math.floor(random() * LAGS.length)]);
}
