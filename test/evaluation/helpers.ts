import * as fc from 'fast-check';
import type { Segment } from '../../src/events.js';

export const segments = (...rows: [number, number, string][]): Segment[] =>
  rows.map(([start, end, speaker]) => ({ start, end, speaker }));

/** Labels on a grid of `step` milliseconds, in any order and with any overlap. */
export const anyLabels = (step = 5, speaker: fc.Arbitrary<string> = fc.constantFrom('a', 'b', 'c', 'd')) =>
  fc
    .array(fc.tuple(fc.nat(40_000 / step), fc.integer({ min: 1, max: 5000 / step }), speaker), {
      maxLength: 25,
      size: 'max',
    })
    .map((rows) =>
      rows.map(([at, length, speaker]) => ({ start: (at * step) / 1000, end: ((at + length) * step) / 1000, speaker })),
    );
