export * from './euclidean.js';
export * from './weighted.js';
