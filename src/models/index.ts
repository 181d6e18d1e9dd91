/**
 * Gaussian statistics, K-means, and mixtures with their training and adaptation.
 * @module speaker-change/models
 */
export type { FrameSet, Gaussian } from './frame-set.js';
export { GaussianStatistics, type StatisticsOptions } from './statistics.js';
export { splitByConfidence, type ConfidenceSplit } from './confidence.js';
export type { Regularization } from './covariance.js';
export * from './em.js';
export { fitGaussian } from './gaussian.js';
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
export type { RingWindow } from './packed-mixture.js';
export { createRandom } from './random.js';
