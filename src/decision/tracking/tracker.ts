import { CHANGE_DUE, CHANGE_NEAR, type Judge, NEW_VOICE, SPOKEN } from '../../models/neural/judge.js';
import { blend, createTick, MASS, SPEECH } from '../../models/neural/tick.js';
import { Evidence } from './evidence.js';
import { likeness } from './likeness.js';
import { Bins, Outlook } from './outlook.js';
import { Past } from './past.js';
import { Roster } from './roster.js';
import { TUNED } from './tuned.js';
import { Voice } from './voice.js';

/** Odds are natural logarithms. */
export interface TrackerSettings {
  /** The ticks that a decision may look at, its own included. */
  readonly ahead: number;
  /** The current voice is left when the odds that a change has just happened exceed this. */
  readonly dueOdds: number;
  /** It is also left, late, when the odds that somebody else is speaking exceed this. */
  readonly lateOdds: number;
  /** Added to the odds of a new voice. */
  readonly novelty: number;
  /** No more voices than this are held. */
  readonly speakers: number;
  readonly judge: Judge;
}

/** Below this probability of speech, the judge is not asked. */
const SURELY_SILENT = 0.05;
/** There the odds of a change fade by this much a tick, so that the curve does not dip between two turns. */
const ODDS_FADE = 0.3;
/** The shortest latency looks this far. The last ticks of a stream, with less beyond them, begin no turn. */
const LEAST_AHEAD = 4;
const MERGE_EVERY = 12;
/** The bins of the outlook up to this one, 1.8 s, are probably still a new turn's own. */
const FORESEEN_BIN = 5;

let scratch: { bins: Bins; evidence: Evidence; probe: Float32Array } | undefined;

/** Decides who speaks in each tick, a fixed number of ticks after hearing it. */
export class Tracker {
  readonly past = new Past();
  /** The voice that spoke last, then its two nearest rivals. */
  readonly candidates: (Voice | undefined)[] = [undefined, undefined, undefined];
  /** The last decision: whether anybody spoke, whether the voice was another, and whether that was noticed in time. */
  spoken = false;
  changed = false;
  timely = false;
  /** The odds of a change within half a second of the last decision. */
  changeOdds = -Infinity;
  private readonly roster = new Roster();
  private readonly outlook: Outlook;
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

  push(tick: Float32Array): void {
    this.outlook.push(tick);
    if (this.outlook.length === this.outlook.capacity) this.decide();
  }

  end(): void {
    while (this.outlook.length > 0) this.decide();
  }

  /** A voice's sum with the speech just ahead added, in an array that is reused. */
  foresee(voice: Voice): Float32Array {
    const { bins, probe } = this.scratch;
    bins.fill(this.outlook);
    probe.set(bins.running[FORESEEN_BIN]);
    blend(probe, 1, voice.sum, 1);
    return probe;
  }

  private decide(): void {
    const tick = this.outlook.peek();
    const { past } = this;
    this.changed = false;
    if (tick[SPEECH] < SURELY_SILENT) {
      this.spoken = false;
      this.changeOdds -= ODDS_FADE;
    } else if (!this.plainlyGoesOn(tick)) {
      this.askJudge();
    }
    if (this.spoken && this.voice) {
      this.voice.fade();
      this.voice.hear(tick, this.certainty, past.ticks);
    }
    past.pass(tick, this.spoken, this.changed);
    this.onDecision(past.ticks - 1);
    this.outlook.shift();
  }

  /** In the middle of a turn every other decision is left out, to save time. */
  private plainlyGoesOn(tick: Float32Array): boolean {
    return this.past.ticks % 2 === 1 && this.spoken && tick[SPEECH] > 0.7 && this.certainty > 0.95;
  }

  private askJudge(): void {
    const { candidates, past, settings } = this;
    const { bins, evidence, probe } = this.scratch;
    bins.fill(this.outlook);
    // Near ticks count most, since the far ones may be somebody else's.
    probe.set(bins.running[2]);
    blend(probe, 1, bins.running[4], 0.5);
    this.roster.findRivals(probe, candidates);
    evidence.describe(this.outlook, bins, past, candidates);
    const logits = settings.judge(evidence.values);
    this.changeOdds = logits[CHANGE_NEAR];
    this.spoken = logits[SPOKEN] > TUNED.speechOdds;
    if (!this.spoken) return;
    const { voice } = this;
    if (!voice) {
      this.certainty = 1;
      return this.switchTo(new Voice());
    }
    const next = this.outlook.length < LEAST_AHEAD ? voice : this.choose(logits, voice);
    if (next !== voice) return this.switchTo(next);
    if (bins.running[3][MASS] > 1 && this.certainty > 0.5) {
      voice.noteFit(evidence.fits[0]);
      past.noteFit(evidence.fits[0], evidence.fits[1]);
    }
    if (past.ticks % MERGE_EVERY === 0 && settings.speakers === Infinity) this.mergeIfOne(voice);
  }

  private choose(logits: Float32Array, current: Voice): Voice {
    const { candidates, settings } = this;
    let best = NEW_VOICE;
    let bestOdds = logits[NEW_VOICE] + settings.novelty;
    let leave = Math.exp(bestOdds - logits[0]);
    for (let i = 1; i < NEW_VOICE && candidates[i]; i++) {
      leave += Math.exp(logits[i] - logits[0]);
      if (logits[i] > bestOdds) {
        best = i;
        bestOdds = logits[i];
      }
    }
    this.timely = logits[CHANGE_DUE] > settings.dueOdds;
    const leaves = this.timely || Math.log(leave) > settings.lateOdds;
    this.certainty = leaves ? 1 - 1 / (1 + leave) : 1 / (1 + leave);
    if (!leaves) return current;
    if (best !== NEW_VOICE) return candidates[best] as Voice;
    const newcomer = new Voice();
    if (this.roster.size < settings.speakers) return newcomer;
    return this.roster.fitIn(newcomer, this.foresee(newcomer), current);
  }

  private switchTo(voice: Voice): void {
    this.roster.admit(voice, this.voice);
    voice.turns++;
    this.candidates[0] = voice;
    this.changed = true;
  }

  private mergeIfOne(voice: Voice): void {
    const rival = this.candidates[1];
    if (!rival || likeness(voice.sum, rival.sum) < TUNED.sameLive) return;
    this.candidates[0] = voice.mass >= rival.mass ? this.roster.merge(voice, rival) : this.roster.merge(rival, voice);
  }
}
