// Runs the library's tracker over the simulated conversations, and writes each decision's evidence beside the right
// answer. In round 0 the tracker follows the truth; later it follows the exported judge, so that the next judge
// learns to recover from the mistakes that it really makes. Usage: rollouts.ts WORK_FOLDER ROUND CONVERSATIONS
import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';
import { EVIDENCE_LENGTH } from '../src/decision/tracking/evidence.js';
import { MAX_AHEAD } from '../src/decision/tracking/outlook.js';
import type { TickLog } from '../src/decision/tracking/tick-log.js';
import { Tracker } from '../src/decision/tracking/tracker.js';
import { createTick } from '../src/models/neural/tick.js';
import type { Voice } from '../src/decision/tracking/voice.js';
import { CHANGE_DUE, CHANGE_NEAR, judge, NEW_VOICE, SPOKEN } from '../src/models/neural/judge.js';
import { createRandom } from '../src/models/random.js';
import { perturbed, TICKS } from './conversation.js';

const AHEADS = [4, 7, 10, 10, 10, 16, 22, 22, 22, 35, MAX_AHEAD, MAX_AHEAD];
const NEAR_TICKS = 6;
const DUE_TICKS = 5;
/** The share of plain decisions that is kept, each with a weight that makes up for the rest. */
const PLAIN_SHARE = 0.15;
/** In round 0 the truth is blurred this often, so that the first judge has seen some mistakes. */
const SLIP_SHARE = 0.02;

const [work, round, count] = process.argv.slice(2);
const ticks = new Float32Array(readFileSync(`${work}/ticks.f32`).buffer);
const allTruth = new Int8Array(readFileSync(`${work}/owners.i8`));
const output = openSync(`${work}/round-${round}.f32`, 'w');
const random = createRandom(Number(round) + 1);
/** The evidence; which of the four choices are right; speech; a change near; a change due; the row's weight. */
const row = new Float32Array(EVIDENCE_LENGTH + CHANGE_DUE + 2);
const answers = row.subarray(EVIDENCE_LENGTH);

/** For each tick, whether it lies near the pause or joint between two speakers; and the ticks at which turns begin. */
function findChanges(truth: Int8Array): { near: Uint8Array; starts: Uint8Array } {
  const [near, starts] = [new Uint8Array(TICKS), new Uint8Array(TICKS)];
  let last = -1;
  truth.forEach((speaker, t) => {
    if (speaker < 0) return;
    if (last >= 0 && truth[last] !== speaker) {
      near.fill(1, Math.max(0, last + 1 - NEAR_TICKS), t + NEAR_TICKS + 1);
      starts[t] = 1;
    }
    last = t;
  });
  return { near, starts };
}

function rollOut(log: TickLog, truth: Int8Array, ahead: number): void {
  const { near, starts } = findChanges(truth);
  const owners: (Voice | undefined)[] = [];
  let turnBegan = -TICKS;
  const votes = new Int32Array(16);
  const whoIs = (voice: Voice | undefined, now: number): number => {
    if (!voice) return -1;
    votes.fill(0);
    for (let t = 0; t < now; t++) if (owners[t]?.resolved === voice) votes[truth[t]]++;
    const most = Math.max(...votes);
    return most > 0 ? votes.indexOf(most) : -1;
  };
  const fillAnswers = (now: number): void => {
    answers.fill(0);
    answers[CHANGE_NEAR] = near[now];
    const speaker = truth[now];
    if (speaker < 0) return;
    answers[SPOKEN] = 1;
    const right = tracker.candidates.map((voice) => whoIs(voice, now) === speaker);
    if (right[0]) answers[0] = 1;
    else answers.set([0, Number(right[1]), Number(right[2]), Number(!right[1] && !right[2])]);
    // A turn that was begun slightly early is not to be begun again.
    if (now - turnBegan <= 8 && starts.subarray(turnBegan + 1, turnBegan + 5).includes(1)) answers.set([1, 0, 0, 0]);
    // A change is due for a moment after it happens, unless the tracker began a turn about then.
    const change = starts.lastIndexOf(1, now);
    const [since, claimed] = [change >= 0 && now - change <= DUE_TICKS, turnBegan >= change - 3];
    answers[CHANGE_DUE] = Number(since && answers[0] === 0 && !claimed);
  };
  const recordingJudge = (evidence: Float32Array): Float32Array => {
    const now = owners.length;
    const logits = round === '0' ? undefined : judge(evidence);
    const sure = !logits || (logits[SPOKEN] > 3 && logits[0] - Math.max(logits[1], logits[2], logits[NEW_VOICE]) > 5);
    fillAnswers(now);
    const plain = sure && answers[0] === 1 && !near[now];
    if (!plain || random() < PLAIN_SHARE) {
      row.set(evidence);
      answers[CHANGE_DUE + 1] = plain ? 1 / PLAIN_SHARE : 1;
      writeSync(output, row);
    }
    return logits ?? answers.map((answer) => 8 * answer - 4 + (random() < SLIP_SHARE ? 8 * random() : 0));
  };
  const settings = {
    ahead,
    dueOdds: 1.6 * random() - 1,
    lateOdds: 1 + 3 * random(),
    novelty: 1.5 * random() - 0.5,
    speakers: Infinity,
    judge: recordingJudge,
  };
  const tracker: Tracker = new Tracker(settings, (index) => {
    owners.push(tracker.spoken ? tracker.voice : undefined);
    if (tracker.changed) turnBegan = index;
  });
  const tick = createTick();
  for (let t = 0; t < TICKS; t++) tracker.push(log.read(t, tick));
  tracker.end();
}

for (let done = 0; done < Number(count); done++) {
  const index = (Number(round) * Number(count) + done) % (allTruth.length / TICKS);
  const truth = allTruth.subarray(index * TICKS, (index + 1) * TICKS);
  const log = perturbed(ticks, truth, index, random);
  const ahead = AHEADS[Math.floor(random() * AHEADS.length)];
  rollOut(log, truth, ahead);
}
closeSync(output);
