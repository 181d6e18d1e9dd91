import type { Reporter } from '../../method.js';
import { judge } from '../../models/neural/judge.js';
import { createTick, dot } from '../../models/neural/tick.js';
import { type Affinity, cluster } from './clustering.js';
import { Labels } from './labels.js';
import { likeness } from './likeness.js';
import { MAX_AHEAD } from './outlook.js';
import { type Owners, realign } from './realign.js';
import { SegmentReporter } from './segments.js';
import { TickLog } from './tick-log.js';
import { Tracker } from './tracker.js';
import type { TickSink, TrackingOptions } from './tracking.js';
import { TUNE } from './tune.js';
import { Voice } from './voice.js';

/**
 * The file mode. While it listens, it cuts the speech generously into pieces of one voice. At the end it clusters the
 * pieces into voices, and finds the best path through the recording among those.
 */
export function trackRecording(options: TrackingOptions, report: Reporter): TickSink {
  const log = new TickLog();
  const pieces: Owners = [];
  const changeLogits: number[] = [];
  let piece: Voice | undefined;
  let pause = 0;
  const eager = { threshold: TUNE.firstThreshold, late: TUNE.firstLate, novelty: TUNE.firstNovelty };
  const tracker: Tracker = new Tracker({ ...eager, ahead: MAX_AHEAD, speakers: Infinity, judge }, () => {
    if (tracker.changed || (tracker.spoken && pause >= TUNE.splitPause)) piece = new Voice();
    pause = tracker.spoken ? 0 : pause + 1;
    pieces.push(tracker.spoken ? piece : undefined);
    changeLogits.push(tracker.changeLogit);
  });
  return {
    push(tick): void {
      log.push(tick);
      tracker.push(tick);
    },
    end(): void {
      tracker.end();
      const owners = findOwners(log, pieces, changeLogits, options);
      const voices = gatherVoices(log, owners);
      const labels = new Labels(options.named);
      // Every voice lays its claim to a name before any gets one.
      for (const voice of voices) labels.nameOf(voice, voice.sum);
      const labelOf = new Map(voices.map((voice) => [voice, labels.labelOf(voice, voice.sum)]));
      const segments = new SegmentReporter(report);
      owners.forEach((owner, index) => segments.push(index, owner && labelOf.get(owner.resolved), changeLogits[index]));
      segments.end();
    },
  };
}

function findOwners(
  log: TickLog,
  pieces: Owners,
  changeLogits: number[],
  { sensitivity, speakers }: TrackingOptions,
): Owners {
  const eagerness = sensitivity - 0.5;
  const alike =
    (least: number): Affinity =>
    (cosine, a, b) =>
      likeness(cosine, a.mass, b.mass) - least - 0.15 * eagerness;
  const fewest = speakers < Infinity ? speakers : 1;
  let owners = pieces;
  for (let pass = 0; pass < TUNE.vPasses; pass++) {
    cluster(gatherVoices(log, owners), alike(pass === 0 ? TUNE.firstMerge : TUNE.fileMerge), fewest);
    if (speakers < Infinity && pass === TUNE.vPasses - 1) cluster(gatherVoices(log, owners), leastLoss, speakers);
    owners = realign(log, owners, changeLogits, TUNE.penalty * 16 ** -eagerness);
  }
  return owners;
}

/** Any pair may merge, but first the one whose sum loses least length: a scrap before two real voices. */
const leastLoss: Affinity = (cosine, a, b) => {
  const [first, second] = [Math.sqrt(dot(a.sum, a.sum)), Math.sqrt(dot(b.sum, b.sum))];
  return 1 / (1 + first + second - Math.sqrt(Math.abs(first ** 2 + second ** 2 + 2 * cosine * first * second)));
};

/** The distinct voices in the order in which they first speak, each made the sum of its ticks. */
function gatherVoices(log: TickLog, owners: Owners): Voice[] {
  const voices = new Set<Voice>();
  const tick = createTick();
  owners.forEach((owner, index) => {
    const voice = owner?.resolved;
    if (!voice) return;
    if (!voices.has(voice)) voice.sum.fill(0);
    voices.add(voice);
    voice.hear(log.read(index, tick), 1, false);
    voice.lastHeard = index;
  });
  return [...voices];
}
