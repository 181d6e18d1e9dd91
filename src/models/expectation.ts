import type { Frames } from '../signal/vector.js';
import { createMixtureScorer, type Mixture } from './mixture.js';
import { GaussianStatistics } from './statistics.js';

/** Smaller shares of a frame change no estimate, and most shares are smaller. */
const MIN_POSTERIOR = 1e-8;

export interface Expectation {
  /** The frames that each component accounts for, weighted by its posterior probability. */
  components: GaussianStatistics[];
  /** The mean over the frames. */
  logLikelihood: number;
  frames: number;
}

/** The E step that training and adaptation share. */
export function expectation(mixture: Mixture, batches: Iterable<Frames>): Expectation {
  const score = createMixtureScorer(mixture);
  const components = mixture.means.map((mean) => new GaussianStatistics(mean.length, { covariance: 'diagonal' }));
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
