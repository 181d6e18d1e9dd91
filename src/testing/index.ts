/**
 * Property tests for your own distances and methods. It needs `fast-check`, which is an optional peer dependency, and
 * works with any test runner.
 * @module speaker-change/testing
 */
export * from './arbitraries.js';
export * from './check-error.js';
export * from './check-distance.js';
export * from './check-method.js';
export { DISTANCE_LAWS, type Distance, type DistanceLaw } from './distance-laws.js';
export { METHOD_RULES, type MethodRule } from './method-rules.js';
