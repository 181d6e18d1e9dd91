import { type AdaptationOptions, resolveRelevance } from '../models/map.js';
import { createMixtureScorer, type Mixture, type MixtureScorer } from '../models/mixture.js';
import { checkFrames, type Frames, type Vector } from '../signal/vector.js';

/** A frame counts toward this many of its likeliest components, which hold nearly all of its probability. */
const TOP_COMPONENTS = 3;

/**
 * {@link supervectorDistance} for a live stream, where a frame is scored once and compared many times. Nothing is
 * allocated, and nothing is kept after {@link distance}, so streams can share one.
 */
export class SupervectorComparer {
  /** Values in an aligned frame: the frame itself, then the index and share of each of its likeliest components. */
  readonly alignedLength: number;
  private readonly dimension: number;
  private readonly relevance: number;
  private readonly score: MixtureScorer;
  private readonly posteriors: Float64Array;
  private readonly means: Float64Array;
  /** For each value of each mean, its component's weight over its variance. */
  private readonly metric: Float64Array;
  /** The soft counts and sums of the first side's components, then of the second's. */
  private readonly counts: Float64Array;
  private readonly sums: Float64Array;

  constructor(background: Mixture, options: AdaptationOptions = {}) {
    this.relevance = resolveRelevance(options);
    this.score = createMixtureScorer(background);
    const { weights, means, variances } = background;
    this.dimension = means[0].length;
    this.alignedLength = this.dimension + 2 * TOP_COMPONENTS;
    this.posteriors = new Float64Array(weights.length);
    this.means = Float64Array.from(means.flatMap((row) => Array.from(row)));
    this.metric = Float64Array.from(variances.flatMap((row, k) => Array.from(row, (value) => weights[k] / value)));
    this.counts = new Float64Array(2 * weights.length);
    this.sums = new Float64Array(2 * this.means.length);
  }

  /** Writes the aligned frame to `out`, from `offset` on. */
  align(frame: Vector, out: Float32Array, offset = 0): void {
    const { posteriors, dimension } = this;
    this.score(frame, posteriors);
    out.set(frame, offset);
    const end = offset + this.alignedLength;
    let total = 0;
    for (let at = offset + dimension; at < end; at += 2) {
      let top = 0;
      for (let k = 1, most = posteriors[0]; k < posteriors.length; k++)
        if (posteriors[k] > most) most = posteriors[(top = k)];
      out[at] = top;
      total += out[at + 1] = posteriors[top];
      posteriors[top] = 0;
    }
    for (let at = offset + dimension; at < end; at += 2) out[at + 1] /= total;
  }

  /** Counts the aligned frame at `offset` toward one side of the next {@link distance}. */
  add(side: 0 | 1, aligned: Float32Array, offset = 0): void {
    const { dimension, counts, sums } = this;
    for (let at = offset + dimension; at < offset + this.alignedLength; at += 2) {
      const component = side * this.posteriors.length + (aligned[at] | 0);
      const share = aligned[at + 1];
      counts[component] += share;
      for (let j = 0, index = component * dimension; j < dimension; j++) sums[index++] += share * aligned[offset + j];
    }
  }

  /** The distance between the two sides, which are then emptied. */
  distance(): number {
    const { dimension, counts, sums, means, metric, relevance } = this;
    const components = this.posteriors.length;
    let aa = 0;
    let bb = 0;
    let ab = 0;
    for (let k = 0, index = 0; k < components; k++) {
      const countA = counts[k];
      const countB = counts[components + k];
      const scaleA = 1 / (countA + relevance || 1);
      const scaleB = 1 / (countB + relevance || 1);
      for (let j = 0; j < dimension; j++, index++) {
        const a = (sums[index] - countA * means[index]) * scaleA;
        const b = (sums[means.length + index] - countB * means[index]) * scaleB;
        aa += metric[index] * (a * a);
        bb += metric[index] * (b * b);
        ab += metric[index] * (a * b);
      }
    }
    counts.fill(0);
    sums.fill(0);
    if (aa * bb === 0) return aa === bb ? 0 : 1;
    return Math.min(2, Math.max(0, 1 - ab / Math.sqrt(aa * bb)));
  }
}

/**
 * Whether two sets of frames pull a background model the same way: 1 less the cosine between the shifts that MAP
 * adaptation gives all its means, each scaled by `√(weight / variance)`. It runs from 0, for equal input, to 2, and is
 * near 1 for unrelated voices. Each frame adapts its three likeliest components.
 */
export function supervectorDistance(
  first: Frames,
  second: Frames,
  background: Mixture,
  options?: AdaptationOptions,
): number {
  const comparer = new SupervectorComparer(background, options);
  const aligned = new Float32Array(comparer.alignedLength);
  for (const side of [0, 1] as const) {
    const frames = side === 0 ? first : second;
    checkFrames('each set', frames);
    for (const frame of frames) {
      comparer.align(frame, aligned);
      comparer.add(side, aligned);
    }
  }
  return comparer.distance();
}
