import { checkInteger } from '../checks.js';

/**
 * Makes a seeded generator of random numbers: a Weyl sequence that goes through MurmurHash3's mixer.
 * @param seed A whole number from 0 to 2³² − 1.
 * @returns A function that gives the next number, evenly spread from 0 up to but not including 1.
 * @example
 * ```ts
 * import { createRandom } from 'speaker-change/models';
 *
 * console.log(createRandom(7)() === createRandom(7)()); // true
 * ```
 */
export function createRandom(seed: number): () => number {
  let state = checkInteger('seed', seed, 0, 2 ** 32 - 1);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** Where item number `seen` goes in an even sample of `capacity` items from a stream, or −1 if it is left out. */
export function reservoirSlot(seen: number, capacity: number, random: () => number): number {
  const slot = seen < capacity ? seen : Math.floor(random() * (seen + 1));
  return slot < capacity ? slot : -1;
}
