import type { Reporter } from '../../method.js';
import { createTick, norm } from '../../models/neural/tick.js';
import { type Affinity, cluster } from './clustering.js';
import { Labels } from './labels.js';
import { likeness } from './likeness.js';
import { Pieces } from './pieces.js';
import { type Owners, realign } from './realign.js';
import { SegmentReporter } from './segments.js';
import type { TickLog } from './tick-log.js';
import type { TickSink, TrackingOptions } from './tracking.js';
import { TUNED } from './tuned.js';
import type { Voice } from './voice.js';

/** Between the lowest and the highest sensitivity: the ratio of a change's cost, and the span of the merging likeness. */
const COST_SPAN = 32;
const LIKENESS_SPAN = 0.15;
const LEAST_COST = 0.2;
const LEAST_ODDS = -6;
/** A pause of this many ticks earns the whole rebate. */
const FULL_PAUSE = 4;

/** The file mode: clusters the pieces of a whole recording into voices, and finds the best path among those. */
export function trackRecording(options: TrackingOptions, report: Reporter): TickSink {
  const pieces = new Pieces();
  return {
    push: (tick) => pieces.push(tick),
    end(): void {
      pieces.end();
      const owners = findOwners(pieces, options);
      const voices = gatherVoices(pieces.log, owners);
      const labels = new Labels(options.named);
      // Every voice lays its claim to a name before any gets one.
      for (const voice of voices) labels.nameOf(voice, voice.sum);
      const labelOf = new Map(voices.map((voice) => [voice, labels.labelOf(voice, voice.sum)]));
      const segments = new SegmentReporter(
        report,
        (odds) => TUNED.pathOdds + TUNED.judgeWeight * Math.max(LEAST_ODDS, odds),
      );
      owners.forEach((owner, index) => {
        segments.push(index, owner && labelOf.get(owner.resolved), pieces.changeOdds[index]);
      });
      segments.end();
    },
  };
}

function findOwners(pieces: Pieces, { sensitivity, speakers }: TrackingOptions): Owners {
  const { log } = pieces;
  const least = TUNED.sameInFile + LIKENESS_SPAN * (sensitivity - 0.5);
  const alike: Affinity = (cosine, a, b) => likeness(a.sum, b.sum, cosine) - least;
  const changeCost = priceChanges(pieces, sensitivity);
  const fewest = speakers < Infinity ? speakers : 1;
  cluster(gatherVoices(log, pieces.owners), alike, fewest);
  // The voices are purer once the changes are in place, so a second round finds more that are one.
  const owners = realign(log, pieces.owners, changeCost);
  cluster(gatherVoices(log, owners), alike, fewest);
  if (speakers < Infinity) cluster(gatherVoices(log, owners), leastLoss, speakers);
  return realign(log, owners, changeCost);
}

function priceChanges({ owners, changeOdds }: Pieces, sensitivity: number): (index: number) => number {
  const scale = COST_SPAN ** (0.5 - sensitivity);
  return (index) => {
    let pause = 0;
    while (pause < FULL_PAUSE && !owners[index - pause - 1]) pause++;
    const rebate =
      (TUNED.pauseRebate * pause) / FULL_PAUSE + TUNED.oddsRebate * Math.max(LEAST_ODDS, changeOdds[index]);
    return scale * Math.max(LEAST_COST, TUNED.changeCost - rebate);
  };
}

/** Any pair may merge, but first the one whose sum loses least length: a scrap before two real voices. */
function leastLoss(cosine: number, a: Voice, b: Voice): number {
  const [first, second] = [norm(a.sum), norm(b.sum)];
  return 1 / (1 + first + second - Math.sqrt(Math.abs(first ** 2 + second ** 2 + 2 * cosine * first * second)));
}

/** The distinct voices in the order in which they first speak, each made the sum of its ticks. */
function gatherVoices(log: TickLog, owners: Owners): Voice[] {
  const voices = new Set<Voice>();
  const tick = createTick();
  owners.forEach((owner, index) => {
    const voice = owner?.resolved;
    if (!voice) return;
    if (!voices.has(voice)) voice.sum.fill(0);
    voices.add(voice);
    voice.hear(log.read(index, tick), 1, index);
  });
  return [...voices];
}
