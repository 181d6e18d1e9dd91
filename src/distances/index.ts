/**
 * How unlike two sets of frames are.
 * @module speaker-change/distances
 */
export * from './bic.js';
export * from './clustered.js';
export * from './cross-likelihood.js';
export * from './divergence.js';
export * from './euclidean.js';
export * from './supervector.js';
export * from './weighted.js';
