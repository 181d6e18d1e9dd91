import { checkFinite, checkLength, squaredDifference, type Vector } from '../signal/vector.js';

/** `Σ (a[j] − b[j])²` between two vectors, such as the means of two segments. */
export function squaredEuclideanDistance(a: Vector, b: Vector): number {
  checkFinite('a', a);
  checkFinite('b', b);
  checkLength('b', b, a.length);
  return squaredDifference(a, b);
}

/** The square root of {@link squaredEuclideanDistance}. */
export function euclideanDistance(a: Vector, b: Vector): number {
  return Math.sqrt(squaredEuclideanDistance(a, b));
}
