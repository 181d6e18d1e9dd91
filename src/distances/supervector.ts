import { type AdaptationOptions, resolveRelevance } from '../models/map.js';
import { checkMixture, type Mixture } from '../models/mixture.js';
import { checkFrames, type Frames } from '../signal/vector.js';
import { SupervectorComparer } from './supervector-comparer.js';

/**
 * Whether two sets of frames pull a background model the same way: 1 less the cosine between the shifts that MAP
 * adaptation gives all its means, each scaled by `√(weight / variance)`. It is 0 for equal input, or if a side shifts
 * nothing, and at most 2. Each frame adapts its three likeliest components, in 32-bit arithmetic in WebAssembly.
 */
export function supervectorDistance(
  first: Frames,
  second: Frames,
  background: Mixture,
  options: AdaptationOptions = {},
): number {
  const relevance = resolveRelevance(options);
  checkFrames('first', first);
  checkFrames('second', second);
  const comparer = new SupervectorComparer(checkMixture('background', background));
  const stride = comparer.alignedLength;
  const frames = [...first, ...second];
  const aligned = new Float32Array(frames.length * stride);
  frames.forEach((frame, i) => comparer.align(frame, aligned, i * stride));
  const [a, b] = [
    { start: 0, end: first.length },
    { start: first.length, end: frames.length },
  ];
  return comparer.distance(aligned, stride, 0, a, b, relevance);
}
