import { dot } from '../../models/neural/tick.js';
import type { Voice } from './voice.js';

/** How fit two voices are to be merged, given the cosine between them. Above 0 they should be. */
export type Affinity = (cosine: number, a: Voice, b: Voice) => number;

/** Voices join the clustering this many at a time, and as many of the earlier clusters stay in it: linear time. */
const BATCH = 256;

/** Merges the fittest pair again and again, until none is fit or only `fewest` voices are left. */
export function cluster(voices: readonly Voice[], affinity: Affinity, fewest: number): void {
  let pool: Voice[] = [];
  for (let first = 0; first < voices.length; first += BATCH) {
    const kept = pool.sort((a, b) => b.worth - a.worth).slice(0, BATCH);
    pool = agglomerate([...kept, ...voices.slice(first, first + BATCH)], affinity, fewest);
  }
}

function agglomerate(voices: readonly Voice[], affinity: Affinity, fewest: number): Voice[] {
  const count = voices.length;
  const lengths = voices.map(({ sum }) => Math.sqrt(dot(sum, sum) + 1e-12));
  const fitness = new Float32Array(count * count).fill(-Infinity);
  const partner = new Int32Array(count);
  const left = new Set(voices.keys());
  const rate = (i: number, j: number): void => {
    const cosine = dot(voices[i].sum, voices[j].sum) / (lengths[i] * lengths[j]);
    fitness[i * count + j] = fitness[j * count + i] = affinity(cosine, voices[i], voices[j]);
  };
  const bestOf = (i: number): number => fitness[i * count + partner[i]];
  const findPartner = (i: number): void => {
    partner[i] = i;
    for (const j of left) if (fitness[i * count + j] > bestOf(i)) partner[i] = j;
  };
  for (let i = 0; i < count; i++) for (let j = 0; j < i; j++) rate(i, j);
  left.forEach(findPartner);
  while (left.size > fewest) {
    let kept = -1;
    for (const i of left) if (kept < 0 || bestOf(i) > bestOf(kept)) kept = i;
    if (bestOf(kept) <= 0) break;
    const absorbed = partner[kept];
    voices[kept].absorb(voices[absorbed]);
    left.delete(absorbed);
    lengths[kept] = Math.sqrt(dot(voices[kept].sum, voices[kept].sum) + 1e-12);
    for (const i of left) if (i !== kept) rate(i, kept);
    for (const i of left) {
      if (i === kept || partner[i] === kept || partner[i] === absorbed) findPartner(i);
      else if (fitness[i * count + kept] > bestOf(i)) partner[i] = kept;
    }
  }
  return [...left].map((i) => voices[i]);
}
