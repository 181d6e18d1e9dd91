import { checkInteger } from '../checks.js';

/** Rows `first` to `first + count − 1` of the orthonormal DCT-II on `size` values, one after the other. */
export function createDctMatrix(size: number, count: number = size, first = 0): Float64Array {
  checkInteger('size', size, 1, 1024);
  checkInteger('count', count, 1, size - checkInteger('first', first, 0, size - 1));
  return Float64Array.from({ length: count * size }, (_, index) => {
    const row = first + Math.floor(index / size);
    return Math.sqrt((row === 0 ? 1 : 2) / size) * Math.cos((Math.PI * row * ((index % size) + 0.5)) / size);
  });
}
