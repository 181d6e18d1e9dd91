import { judge } from '../../models/neural/judge.js';
import { MAX_AHEAD } from './outlook.js';
import type { Owners } from './realign.js';
import { TickLog } from './tick-log.js';
import { Tracker } from './tracker.js';
import { Voice } from './voice.js';

/** A cut too many is cheap to mend later, and a missing one is not. */
const EAGER = { ahead: MAX_AHEAD, dueOdds: -1, lateOdds: 1, novelty: 1, speakers: Infinity, judge };
/** A pause of this many ticks also ends a piece. */
const CUTTING_PAUSE = 3;

/** Keeps a recording's ticks, and cuts its speech generously into pieces of one voice. */
export class Pieces {
  readonly log = new TickLog();
  /** Each piece has a `Voice` of its own. */
  readonly owners: Owners = [];
  /** For each tick, the log odds of a change near it. */
  readonly changeOdds: number[] = [];
  private readonly tracker: Tracker = new Tracker(EAGER, () => this.note());
  private piece: Voice | undefined;
  private pause = 0;

  push(tick: Float32Array): void {
    this.log.push(tick);
    this.tracker.push(tick);
  }

  end(): void {
    this.tracker.end();
  }

  private note(): void {
    const { spoken, changed, changeOdds, past } = this.tracker;
    if (changed || (spoken && this.pause >= CUTTING_PAUSE)) this.piece = new Voice();
    this.pause = past.pauseTicks;
    this.owners.push(spoken ? this.piece : undefined);
    this.changeOdds.push(changeOdds);
  }
}
