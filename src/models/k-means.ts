import { checkInteger, checkOptions } from '../checks.js';
import { checkFrames, checkLength, type Frames, squaredDifference } from '../signal/vector.js';
import { createRandom } from './random.js';

/** Options of {@link kMeans}. */
export interface KMeansOptions {
  /** The number of clusters, which is at most the number of frames. */
  clusters: number;
  /** The seed from which K-means++ draws the starting centroids. The default is 1. */
  seed?: number;
  /** Starting centroids, one for each cluster, in place of seeded ones. */
  initial?: Frames;
  /** The most rounds of moving the centroids. It ends sooner once no frame changes cluster. The default is 100. */
  iterations?: number;
}

/** The result of {@link kMeans}. */
export interface Clustering {
  /** The centre of each cluster, in an array of shape `[clusters][dimension]`. */
  centroids: Float64Array[];
  /** For each frame, the index of its nearest centroid. With too few distinct frames, some clusters stay empty. */
  assignments: Uint32Array;
  /** The sum of the frames' squared distances to their centroids. */
  inertia: number;
}

/** Draws each centroid from the frames, with odds that grow as the squared distance to the earlier ones. */
function drawCentroids(frames: Frames, clusters: number, random: () => number): Frames {
  const centroids = [frames[Math.floor(random() * frames.length)]];
  const odds = new Float64Array(frames.length).fill(Infinity);
  while (centroids.length < clusters) {
    const latest = centroids[centroids.length - 1];
    let total = 0;
    for (let i = 0; i < frames.length; i++) total += odds[i] = Math.min(odds[i], squaredDifference(frames[i], latest));
    let drawn = 0;
    for (let left = random() * total - odds[0]; left > 0 && drawn < frames.length - 1;) left -= odds[++drawn];
    centroids.push(frames[drawn]);
  }
  return centroids;
}

/** Gives each frame to its nearest centroid, and returns whether any moved. */
function assign(frames: Frames, clustering: Clustering): boolean {
  const { centroids, assignments } = clustering;
  let moved = false;
  clustering.inertia = 0;
  for (let i = 0; i < frames.length; i++) {
    let nearest = 0;
    let least = Infinity;
    for (let k = 0; k < centroids.length; k++) {
      const distance = squaredDifference(frames[i], centroids[k]);
      if (distance >= least) continue;
      least = distance;
      nearest = k;
    }
    moved ||= assignments[i] !== nearest;
    assignments[i] = nearest;
    clustering.inertia += least;
  }
  return moved;
}

function moveCentroids(frames: Frames, { centroids, assignments }: Clustering): void {
  const counts = new Uint32Array(centroids.length);
  for (let i = 0; i < frames.length; i++) {
    const centroid = centroids[assignments[i]];
    const share = 1 / ++counts[assignments[i]];
    for (let j = 0; j < centroid.length; j++) centroid[j] += share * (frames[i][j] - centroid[j]);
  }
}

/**
 * Groups frames by Lloyd's algorithm. The same frames and seed give the same clusters.
 * @param frames Vectors in an array of shape `[frames][dimension]`.
 * @param options The number of clusters, and how to start.
 * @returns The centroids, and the cluster of each frame.
 * @example
 * ```ts
 * import { kMeans } from 'speaker-change/models';
 *
 * const { assignments, inertia } = kMeans([[0], [2], [10], [12]], { clusters: 2, initial: [[0], [10]] });
 * console.log(assignments.join(''), inertia); // 0011 4
 * ```
 */
export function kMeans(frames: Frames, options: KMeansOptions): Clustering {
  checkOptions('kMeans', options, ['clusters', 'seed', 'initial', 'iterations']);
  const dimension = checkFrames('frames', frames);
  const clusters = checkInteger(`clusters (for ${frames.length} frames)`, options.clusters, 1, frames.length);
  const iterations = checkInteger('iterations', options.iterations ?? 100, 0, 1e6);
  const initial = options.initial ?? drawCentroids(frames, clusters, createRandom(options.seed ?? 1));
  checkFrames('initial', initial);
  checkLength('initial', initial, clusters);
  checkLength('each vector in initial', initial[0], dimension);
  const centroids = initial.map((centroid) => Float64Array.from(centroid));
  const clustering = { centroids, assignments: new Uint32Array(frames.length), inertia: 0 };
  assign(frames, clustering);
  for (let round = 0; round < iterations; round++) {
    moveCentroids(frames, clustering);
    if (!assign(frames, clustering)) break;
  }
  return clustering;
}

/**
 * Sorts frames into their clusters.
 * @param frames The frames that were clustered.
 * @param clustering What {@link kMeans} returned for them.
 * @returns The frames of each cluster that has any.
 * @example
 * ```ts
 * import { groupByCluster, kMeans } from 'speaker-change/models';
 *
 * const frames = [[0], [2], [10]];
 * const groups = groupByCluster(frames, kMeans(frames, { clusters: 2, initial: [[0], [10]] }));
 * console.log(groups.join(' ')); // 0,2 10
 * ```
 */
export function groupByCluster(frames: Frames, clustering: Clustering): Frames[] {
  const { centroids, assignments } = clustering;
  checkLength('frames', frames, assignments.length);
  return centroids.map((_, k) => frames.filter((_, i) => assignments[i] === k)).filter((group) => group.length > 0);
}
