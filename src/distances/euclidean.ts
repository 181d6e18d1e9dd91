import { checkLength, type Vector } from '../signal/vector.js';

/** `Σ (a[j] − b[j])²` between two vectors, such as the means of two segments. */
export function squaredEuclideanDistance(a: Vector, b: Vector): number {
  checkLength('b', b, a.length);
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += (a[j] - b[j]) * (a[j] - b[j]);
  return sum;
}

/** The square root of {@link squaredEuclideanDistance}. */
export function euclideanDistance(a: Vector, b: Vector): number {
  return Math.sqrt(squaredEuclideanDistance(a, b));
}
