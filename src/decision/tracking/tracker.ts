import { CHANGE_DUE, CHANGE_NEAR, type Judge, NEW_VOICE, SPOKEN } from '../../models/neural/judge.js';
import { blend, cosine, createTick, MASS, SPEECH } from '../../models/neural/tick.js';
import { Evidence } from './evidence.js';
import { Bins, Outlook } from './outlook.js';
import { Past } from './past.js';
import { Roster } from './roster.js';
import { Voice } from './voice.js';
import { TUNE } from './tune.js';
import { likeness } from './likeness.js';

export interface TrackerSettings {
  /** The ticks that a decision may look at, its own included. */
  readonly ahead: number;
  /** The log odds against the current voice at which it is left. */
  readonly threshold: number;
  /** No more voices than this are made. */
  readonly speakers: number;
  readonly late: number;
  readonly novelty: number;
  readonly judge: Judge;
}

/** Below this probability of speech, the judge is not asked. */
const SURELY_SILENT = 0.05;
const MERGE_EVERY = 12;

let scratch: { bins: Bins; evidence: Evidence; probe: Float32Array } | undefined;

/** Decides who speaks in each tick, a fixed number of ticks after hearing it. */
export class Tracker {
  readonly roster = new Roster();
  /** The voice that spoke last, then its two nearest rivals. */
  readonly candidates: (Voice | undefined)[] = [undefined, undefined, undefined];
  /** The last decision: whether anybody spoke, whether a turn began, and the log odds of a change about there. */
  spoken = false;
  changed = false;
  changeLogit = -Infinity;
  private readonly outlook: Outlook;
  private readonly past = new Past();
  private readonly scratch = (scratch ??= { bins: new Bins(), evidence: new Evidence(), probe: createTick() });
  /** The probability that the last decision named the right voice. */
  private certainty = 0;

  constructor(
    private readonly settings: TrackerSettings,
    private readonly onDecision: (index: number) => void,
  ) {
    this.outlook = new Outlook(settings.ahead);
  }

  get voice(): Voice | undefined {
    return this.candidates[0];
  }

  /** At a change: the new voice's sum, with the speech just ahead that is probably its own. */
  foreseenSum(): Float32Array {
    const sum = this.scratch.bins.running[TUNE.foresee].slice();
    if (this.voice) blend(sum, 1, this.voice.sum, 1);
    return sum;
  }

  push(tick: Float32Array): void {
    this.outlook.push(tick);
    if (this.outlook.length === this.outlook.capacity) this.decide();
  }

  end(): void {
    while (this.outlook.length > 0) this.decide();
  }

  private decide(): void {
    const tick = this.outlook.at(0);
    const { past } = this;
    this.changed = false;
    if (tick[SPEECH] < SURELY_SILENT) {
      this.spoken = false;
      this.changeLogit = -Infinity;
    } else if (!this.plainlyGoesOn(tick)) {
      this.askJudge();
    }
    if (this.spoken && this.voice) {
      this.voice.hear(tick, this.certainty, true);
      this.voice.lastHeard = past.ticks;
    }
    past.pass(tick, this.spoken, this.changed);
    this.onDecision(past.ticks - 1);
    this.outlook.shift();
  }

  /** In the middle of a turn, every other decision is left out, which saves a third of the tracker's time. */
  private plainlyGoesOn(tick: Float32Array): boolean {
    return this.past.ticks % 2 === 1 && this.spoken && tick[SPEECH] > 0.7 && this.certainty > 0.95;
  }

  private askJudge(): void {
    const { candidates, past, roster, settings } = this;
    const { bins, evidence, probe } = this.scratch;
    bins.fill(this.outlook);
    // Near ticks count most, since the far ones may be somebody else's.
    probe.set(bins.running[2]);
    blend(probe, 1, bins.running[4], 0.5);
    roster.findRivals(probe, candidates);
    evidence.describe(this.outlook, bins, past, candidates);
    const logits = settings.judge(evidence.values);
    this.changeLogit = logits[CHANGE_NEAR];
    this.spoken = logits[SPOKEN] > TUNE.spoken;
    if (!this.spoken) return;
    const choice = this.choose(logits);
    if (choice === 0) {
      const voice = candidates[0] as Voice;
      if (bins.running[3][MASS] > 1 && this.certainty > 0.5) {
        voice.noteFit(evidence.fits[0]);
        past.noteFit(evidence.fits[0], evidence.fits[1]);
      }
      if (past.ticks % MERGE_EVERY === 0) this.mergeIfOne(voice);
      return;
    }
    const voice = candidates[choice] ?? new Voice();
    roster.admit(voice, this.voice);
    voice.turns++;
    candidates[0] = voice;
    this.changed = true;
  }

  /** The index of the candidate who speaks, or `NEW_VOICE`. */
  private choose(logits: Float32Array): number {
    const { candidates, settings } = this;
    if (!candidates[0] && !candidates[1]) {
      this.certainty = 1;
      return NEW_VOICE;
    }
    const stay = candidates[0] ? 1 : 0;
    let best = 0;
    let bestOdds = 0;
    let leave = 0;
    for (let i = 1; i <= NEW_VOICE; i++) {
      if (i === NEW_VOICE ? this.roster.voices.length >= settings.speakers : !candidates[i]) continue;
      const odds = Math.exp(
        Math.max(-30, Math.min(30, logits[i] - logits[0] + (i === NEW_VOICE ? settings.novelty : 0))),
      );
      leave += odds;
      if (odds > bestOdds) {
        best = i;
        bestOdds = odds;
      }
    }
    const young = TUNE.young * Math.max(0, 1 - this.past.turnTicks / TUNE.youngTicks);
    const leaves =
      stay === 0 ||
      (best > 0 &&
        (logits[CHANGE_DUE] > settings.threshold + young ||
          Math.log(leave) > settings.threshold + settings.late + young));
    this.certainty = (leaves ? leave : stay) / (stay + leave);
    return leaves ? best : 0;
  }

  private mergeIfOne(voice: Voice): void {
    const rival = this.candidates[1];
    if (
      rival &&
      this.settings.speakers === Infinity &&
      likeness(cosine(voice.sum, rival.sum), voice.mass, rival.mass) > TUNE.liveMerge
    ) {
      this.candidates[0] = this.roster.merge(voice, rival);
    }
  }
}
