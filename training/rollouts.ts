// Runs the library's decoder on the simulated conversations, and writes what its two networks are asked, with the right
// answers. So they learn from the situations that the decoder really gets into.
// Usage: rollouts.ts WORK_FOLDER ROUND CONVERSATIONS. In round 0 the right answers decide the merges.
import { closeSync, openSync, writeSync } from 'node:fs';
import type { Reporter } from '../src/method.js';
import { createRandom } from '../src/models/random.js';
import { ACTIVITY_INPUTS, ActivityFeatures } from '../src/neural/activity-features.js';
import { type Decisions, learnedDecisions } from '../src/neural/decisions.js';
import { Decoder } from '../src/neural/decoder.js';
import { featureWriter } from '../src/neural/feature-table.js';
import { WEIGHT } from '../src/neural/frame.js';
import { MERGE_FEATURES } from '../src/neural/merge-features.js';
import type { Cluster } from '../src/neural/piece.js';
import { type Conversation, perturb, readConversations, stockVoices } from './conversation.js';

const LAGS = [Infinity, Infinity, Infinity, 22, 22, 10, 10, 4];
/** A change counts as near within this many frames. */
const NEAR = 6;
const MAX_VOICES = 8;
const NO_REPORTS: Reporter = { start() {}, stop() {}, overlap() {}, score() {}, settle() {} };

const [work, round, count] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];
const random = createRandom(round + 1);
const [mergeFile, activityFile] = ['merge', 'activity'].map((name) => openSync(`${work}/${name}-${round}.f32`, 'w'));
const writeMergeFeatures = featureWriter(MERGE_FEATURES);
const mergeRow = new Float32Array(Object.keys(MERGE_FEATURES).length + 2);
const activityFeatures = new ActivityFeatures();
const activityRow = new Float32Array(ACTIVITY_INPUTS + 5);

/** The bit of the voice that is heard most in a cluster, or 0 if it is hardly speech. */
function mainVoice({ pieces }: Cluster, talkers: Uint8Array): number {
  const weights = new Array<number>(MAX_VOICES).fill(0);
  let total = 0;
  for (const { start, end, sum } of pieces) {
    total += sum[WEIGHT];
    for (let index = start; index < end; index++) {
      for (let voice = 0; talkers[index] >> voice; voice++) {
        if ((talkers[index] >> voice) & 1) weights[voice] += sum[WEIGHT] / (end - start);
      }
    }
  }
  const most = Math.max(...weights);
  return most > 0.4 * total ? 1 << weights.indexOf(most) : 0;
}

/** Marks the frames near which a voice comes in after another. */
function nearChanges(talkers: Uint8Array): Uint8Array {
  const near = new Uint8Array(talkers.length);
  let last = 0;
  talkers.forEach((now, index) => {
    if (now && last && now !== last) near.fill(1, Math.max(0, index - NEAR), index + NEAR + 1);
    last = now || last;
  });
  return near;
}

function recordingDecisions({ talkers }: Conversation, isLive: boolean): Decisions {
  const near = nearChanges(talkers);
  const voices = new WeakMap<Cluster, number>();
  const voiceOf = (cluster: Cluster): number => voices.get(cluster) ?? voices.set(cluster, mainVoice(cluster, talkers)).get(cluster)!;
  return {
    merge(evidence) {
      const [smaller, larger] = [evidence.smaller, evidence.larger].map((cluster) => mainVoice(cluster, talkers));
      const isSame = smaller === 0 || smaller === larger;
      // Live, much the same proposals come again and again.
      if (!isLive || random() < 0.1) {
        writeMergeFeatures(evidence, mergeRow);
        // A mistake costs more when more speech depends on it.
        const importance = (Math.min(evidence.smaller.sum[WEIGHT], 200) / 30) ** 0.5;
        mergeRow.set([Number(isSame), importance], mergeRow.length - 2);
        writeSync(mergeFile, mergeRow);
      }
      return round === 0 ? (isSame ? 5 : -5) : learnedDecisions().merge(evidence);
    },
    activity(frames, path, index, rival) {
      const now = talkers[index];
      if (random() < 0.25) {
        activityFeatures.write(frames, path, index, rival, activityRow);
        const [holderVoice, rivalVoice] = [path.holder(index), rival].map((i) => (i < 0 ? 0 : voiceOf(path.clusters[i])));
        const [holds, rivals] = [(now & holderVoice) > 0, (now & rivalVoice) > 0];
        const both = (now & (now - 1)) > 0 && holderVoice !== rivalVoice && (holds || rivals);
        activityRow.set([now > 0, both, holds, near[index], holds !== rivals].map(Number), ACTIVITY_INPUTS);
        writeSync(activityFile, activityRow);
      }
      return { speech: now ? 9 : -9, overlap: -9, holder: 9, change: 0 };
    },
  };
}

const stock = stockVoices(work);
let done = 0;
for (const conversation of readConversations(work)) {
  if (done++ === count) break;
  perturb(conversation, stock, random);
  const lag = LAGS[Math.floor(random() * LAGS.length)];
  const options = { lag, sensitivity: 0.5, minSpeakers: 1, maxSpeakers: Infinity };
  const decoder = new Decoder(options, NO_REPORTS, recordingDecisions(conversation, lag < Infinity));
  for (const frame of conversation.frames) decoder.push(frame);
  decoder.end();
}
[mergeFile, activityFile].forEach((file) => closeSync(file));
