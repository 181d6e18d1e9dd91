import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { backEndCosine } from '../../src/neural/back-end.js';
import { FRAME_SIZE, VOICEPRINT } from '../../src/neural/frame.js';
import { voice } from './script.js';

// Written by training/parity.py. Each input is two embeddings of length 1.
const examples = JSON.parse(readFileSync(new URL('fixtures/pytorch.json', import.meta.url), 'utf8')).networks[
  'back-end'
];
const sumOf = (values: number[], embeddingScale = 1, voiceprintScale = 1) =>
  Float32Array.from(values, (value, i) => value * (i < VOICEPRINT ? embeddingScale : voiceprintScale));

test('it gives the cosine of what PyTorch makes of the two sums, however long each embedding is', () => {
  for (const a of examples) {
    for (const b of examples) {
      const product = a.outputs.reduce((total, value, i) => total + value * b.outputs[i], 0);
      const expected = product / Math.hypot(...a.outputs) / Math.hypot(...b.outputs);
      expect(backEndCosine(sumOf(a.inputs, 300, 20), sumOf(b.inputs, 0.1, 7))).toBeCloseTo(expected, 2);
    }
  }
});

test('the order of the two sums does not matter, and a sum is wholly like itself', async () => {
  await fc.assert(
    fc.property(fc.nat(1000), fc.nat(1000), (first, second) => {
      const [a, b] = [sumOf(voice(first)), sumOf(voice(second), 50, 50)];
      expect(backEndCosine(a, b)).toBeCloseTo(backEndCosine(b, a), 6);
      expect(backEndCosine(a, a)).toBeCloseTo(1, 6);
    }),
    { seed: 1 },
  );
});

test('a sum of no frames still gives a cosine', () => {
  expect(Math.abs(backEndCosine(new Float32Array(FRAME_SIZE), sumOf(voice(1))))).toBeLessThan(1);
});
