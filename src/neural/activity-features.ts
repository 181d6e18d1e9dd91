import type { Path } from './alignment.js';
import { amount, levelStep, mergeDoubt } from './feature-scales.js';
import { type FeatureTable, featureWriter } from './feature-table.js';
import { cosine, LEVEL, logOdds, meanLevel, norm, ONSET, OVERLAP, SPEECH, WEIGHT } from './frame.js';
import type { FrameLog } from './frame-log.js';
import { FRAME_NORMS, OVERLAP_LOG_ODDS, overallLevel, perFrame, total } from './piece.js';

/** The frames on each side of a frame that the activity network sees, at most. */
const CONTEXT = 12;
/** The edges of the stretches, relative to the frame, over which each track is averaged. */
const EDGES = [-12, -6, -3, -1, 0, 1, 2, 4, 7, 13];
const BINS = EDGES.length - 1;
/** The frames on each side that choose the rival. */
const RIVAL_REACH = 4;
/** What a frame in which they hold the floor adds to a rival's fit. */
const FLOOR_BONUS = 0.3;
/** A power of two that holds a frame's whole context. */
const RING = 32;

/** A frame, with the speaker who holds the floor in it and the likeliest other one, as indices of the path's clusters. */
export interface Contest {
  readonly frames: FrameLog;
  readonly path: Path;
  index: number;
  holder: number;
  /** -1 if there is nobody else. */
  rival: number;
}

const similarityTo =
  (role: 'holder' | 'rival') =>
  (at: Contest): number =>
    at[role] < 0 ? 0 : 2 * at.path.similarity(at.index, at[role]);

function relativeLevel({ frames, path, index, holder }: Contest): number {
  const { sum } = path.clusters[holder];
  const level = frames.value(index, LEVEL) / (frames.value(index, WEIGHT) + 1e-30);
  return Math.max(-10, Math.min(4, level - meanLevel(sum))) / 3;
}

/** Features of each frame around the one that is decided. Beyond what has been heard, all are 0. */
export const ACTIVITY_TRACKS: FeatureTable<Contest> = {
  speech: ({ frames, index }) => logOdds(frames.value(index, SPEECH)) / 4,
  overlap: ({ frames, index }) => logOdds(frames.value(index, OVERLAP)) / 3 + 2,
  onset: ({ frames, index }) => 3 * frames.value(index, ONSET),
  embeddingNorm: ({ frames, path, index }) => Math.min(3, frames.norm(index) / path.typicalNorm),
  level: relativeLevel,
  holderSimilarity: similarityTo('holder'),
  rivalSimilarity: similarityTo('rival'),
  holderHasFloor: ({ path, index, holder }) => (path.holder(index) === holder ? 1 : -1),
};

const weightOf = ({ path }: Contest, cluster: number): number =>
  amount(cluster < 0 ? 0 : path.clusters[cluster].sum[WEIGHT], 200);

const agreement = ({ path }: Contest, cluster: number): number =>
  cluster < 0 ? 0 : (4 * norm(path.clusters[cluster].sum)) / (path.clusters[cluster].sum[FRAME_NORMS] + 1e-6) - 3;

const levelOf = ({ path }: Contest, cluster: number): number =>
  cluster < 0 ? 0 : levelStep(meanLevel(path.clusters[cluster].sum) - overallLevel(path.clusters));

const doubt = ({ path }: Contest, cluster: number): number => (cluster < 0 ? 0 : mergeDoubt(path.clusters[cluster]));

const meanOf = ({ path }: Contest, cluster: number, field: number): number =>
  cluster < 0 ? 0 : perFrame(path.clusters[cluster], field);

/** Features of the two speakers. */
export const SPEAKER_FEATURES: FeatureTable<Contest> = {
  holderWeight: (contest) => weightOf(contest, contest.holder),
  rivalWeight: (contest) => weightOf(contest, contest.rival),
  similarity: ({ path, holder, rival }) =>
    rival < 0 ? 0 : 2 * cosine(path.clusters[holder].sum, path.clusters[rival].sum),
  holderOverlap: (contest) => logOdds(meanOf(contest, contest.holder, OVERLAP)) + 3,
  rivalOverlap: (contest) => 4 * meanOf(contest, contest.rival, OVERLAP),
  holderCleanness: (contest) => meanOf(contest, contest.holder, OVERLAP_LOG_ODDS) + 4,
  holderSpeech: (contest) => 8 * meanOf(contest, contest.holder, SPEECH) - 7,
  holderClarity: (contest) => 6 * meanOf(contest, contest.holder, WEIGHT) - 3,
  holderLevel: (contest) => levelOf(contest, contest.holder),
  rivalLevel: (contest) => levelOf(contest, contest.rival),
  holderDoubt: (contest) => doubt(contest, contest.holder),
  rivalDoubt: (contest) => doubt(contest, contest.rival),
  totalWeight: ({ path }) => amount(total(path.clusters, WEIGHT), 400) - 1,
  holderAgreement: (contest) => agreement(contest, contest.holder),
  rivalAgreement: (contest) => agreement(contest, contest.rival),
  speakers: ({ path }) => Math.min(4, path.clusters.length) - 2,
};

/** Each track in each stretch, then the features of the speakers. */
export const ACTIVITY_INPUTS = 88;

/** The other speaker whom the frames around `index` fit best, or who has the floor in some of them. */
export function findRival(path: Path, index: number): number {
  const holder = path.holder(index);
  if (path.clusters.length < 3) return path.clusters.length === 2 ? 1 - holder : -1;
  const [from, to] = [Math.max(path.start, index - RIVAL_REACH), Math.min(path.end, index + RIVAL_REACH + 1)];
  let [best, highest] = [-1, -Infinity];
  for (let cluster = 0; cluster < path.clusters.length; cluster++) {
    if (cluster === holder) continue;
    let fit = 0;
    for (let at = from; at < to; at++)
      fit += path.similarity(at, cluster) + (path.holder(at) === cluster ? FLOOR_BONUS : 0);
    if (fit > highest) [best, highest] = [cluster, fit];
  }
  return best;
}

/** Builds the activity network's input for frames of one path. It is fastest on frames in order. */
export class ActivityFeatures {
  private readonly writeTracks = featureWriter(ACTIVITY_TRACKS);
  private readonly writeSpeakers = featureWriter(SPEAKER_FEATURES);
  private readonly trackCount = Object.keys(ACTIVITY_TRACKS).length;
  private readonly speakerValues = new Float32Array(Object.keys(SPEAKER_FEATURES).length);
  private readonly values = new Float32Array(this.trackCount);
  /** Running totals of the tracks, in a ring of frames, so that any stretch's mean is one difference. */
  private readonly totals = new Float64Array(RING * this.trackCount);
  /** Its `index` is the frame that the totals have reached. */
  private contest?: Contest;

  write(frames: FrameLog, path: Path, index: number, rival: number, out: Float32Array): void {
    const { totals, trackCount, values } = this;
    const holder = path.holder(index);
    let { contest } = this;
    if (
      contest?.path !== path ||
      contest.holder !== holder ||
      contest.rival !== rival ||
      Math.abs(contest.index - index - 1) > CONTEXT
    ) {
      contest = this.contest = { frames, path, index: index - CONTEXT, holder, rival };
      totals.fill(0);
      this.writeSpeakers(contest, this.speakerValues);
    }
    for (; contest.index <= index + CONTEXT; contest.index++) {
      if (contest.index < path.start || contest.index >= path.end) values.fill(0);
      else this.writeTracks(contest, values);
      const [from, to] = [(contest.index & (RING - 1)) * trackCount, ((contest.index + 1) & (RING - 1)) * trackCount];
      for (let i = 0; i < trackCount; i++) totals[to + i] = totals[from + i] + values[i];
    }
    for (let bin = 0, at = 0; bin < BINS; bin++) {
      const from = ((index + EDGES[bin]) & (RING - 1)) * trackCount;
      const to = ((index + EDGES[bin + 1]) & (RING - 1)) * trackCount;
      const scale = 1 / (EDGES[bin + 1] - EDGES[bin]);
      for (let i = 0; i < trackCount; i++) out[at++] = (totals[to + i] - totals[from + i]) * scale;
    }
    out.set(this.speakerValues, BINS * trackCount);
  }
}
