import { checkInteger } from '../checks.js';

/**
 * Makes rows of the orthonormal DCT-II matrix, which turns log band powers into a cepstrum.
 * @param size The number of values that are transformed, up to 1,024.
 * @param count The number of rows. The default is all of them.
 * @param first The index of the first row.
 * @returns `count × size` values, row after row.
 * @example
 * ```ts
 * import { createDctMatrix } from 'speaker-change/features';
 *
 * console.log(...createDctMatrix(4, 1)); // 0.5 0.5 0.5 0.5
 * ```
 */
export function createDctMatrix(size: number, count: number = size, first = 0): Float64Array {
  checkInteger('size', size, 1, 1024);
  checkInteger('count', count, 1, size - checkInteger('first', first, 0, size - 1));
  return Float64Array.from({ length: count * size }, (_, index) => {
    const row = first + Math.floor(index / size);
    return Math.sqrt((row === 0 ? 1 : 2) / size) * Math.cos((Math.PI * row * ((index % size) + 0.5)) / size);
  });
}
