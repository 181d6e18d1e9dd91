/**
 * Measures of how unlike two sets of frames are. Each takes the two sets, then a background model if it needs one, and
 * then an object of options.
 * @module speaker-change/distances
 */
export * from './bic.js';
export * from './clustered.js';
export * from './cross-likelihood.js';
export * from './divergence.js';
export * from './euclidean.js';
export * from './supervector.js';
export * from './weighted.js';
export { sigmoid } from '../models/sigmoid.js';
