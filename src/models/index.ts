/**
 * Gaussian statistics, K-means, and mixtures with their training and adaptation.
 * @module speaker-change/models
 */
export { GaussianStatistics, type FrameSet, type StatisticsOptions } from './statistics.js';
export * from './confidence.js';
export type { Regularization } from './covariance.js';
export * from './em.js';
export * from './gaussian.js';
export * from './k-means.js';
export { adaptMixture, type AdaptationOptions } from './map.js';
export {
  createMixtureScorer,
  logLikelihoods,
  MAX_COMPONENTS,
  MAX_MIXTURE_DIMENSION,
  meanLogLikelihood,
  type Mixture,
  type MixtureScorer,
} from './mixture.js';
export { loadMixture, MAX_MODEL_FILE_SIZE, ModelFileError, saveMixture } from './mixture-file.js';
export { createRandom } from './random.js';
