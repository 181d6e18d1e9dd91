import { checkInteger } from '../checks.js';

/** Evenly spread numbers from 0 up to 1, the same for the same seed: a Weyl sequence through MurmurHash3's mixer. */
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
