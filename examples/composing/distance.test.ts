// Property tests of a distance of your own: npx tsx examples/composing/distance.test.ts
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { bhattacharyyaDistance as distance } from './distance.js';

fc.configureGlobal({ seed: 1 });

// Sets of one frame, and sets that repeat a value, are among these: they are where distances break.
const value = fc.double({ min: -50, max: 50, noNaN: true });
const frames = fc.array(fc.tuple(value, value, value), { minLength: 1, maxLength: 30 });

function assertClose(actual: number, expected: number): void {
  assert.ok(Math.abs(actual - expected) <= 1e-6 * (1 + expected), `${actual} is not ${expected}`);
}

test('it is 0 on equal input', () => {
  fc.assert(fc.property(frames, (a) => distance(a, a) === 0));
});

test('it is finite, and never negative', () => {
  fc.assert(fc.property(frames, frames, (a, b) => distance(a, b) >= 0 && distance(a, b) < Infinity));
});

test('it is symmetric', () => {
  fc.assert(fc.property(frames, frames, (a, b) => assertClose(distance(a, b), distance(b, a))));
});

test('the order of the frames does not matter', () => {
  fc.assert(fc.property(frames, frames, (a, b) => assertClose(distance([...a].reverse(), b), distance(a, b))));
});

test('another microphone, which adds a constant to every cepstrum, does not change it', () => {
  const property = fc.property(frames, frames, value, (a, b, offset) => {
    const shift = (set: number[][]): number[][] => set.map((frame) => frame.map((x) => x + offset));
    assertClose(distance(shift(a), shift(b)), distance(a, b));
  });
  fc.assert(property);
});
