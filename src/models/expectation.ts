import type { Frames } from '../signal/vector.js';
import { createMixtureScorer, type Mixture } from './mixture.js';
import { MIN_POSTERIOR } from './packed-mixture.js';
import { DIAGONAL, GaussianStatistics } from './statistics.js';

export interface Expectation {
  /** The frames that each component accounts for, weighted by its posterior probability. */
  components: GaussianStatistics[];
  /** The mean over the frames. */
  logLikelihood: number;
  frames: number;
}

/** The E step of EM. */
export function expectation(mixture: Mixture, batches: Iterable<Frames>): Expectation {
  const score = createMixtureScorer(mixture);
  const components = mixture.means.map((mean) => new GaussianStatistics(mean.length, DIAGONAL));
  const posteriors = new Float64Array(components.length);
  let total = 0;
  let frames = 0;
  for (const batch of batches) {
    for (const frame of batch) {
      total += score(frame, posteriors);
      for (let k = 0; k < posteriors.length; k++) {
        if (posteriors[k] > MIN_POSTERIOR) components[k].add(frame, posteriors[k]);
      }
    }
    frames += batch.length;
  }
  return { components, logLikelihood: total / frames, frames };
}
