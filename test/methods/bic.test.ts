// The promises that all methods share are tested in detector/contract.test.ts.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { evaluate } from '../../src/evaluation/index.js';
import { bic, type BicOptions, detectSpeakerChanges, parseRttm } from '../../src/index.js';
import { readAudio } from '../../src/node/index.js';
import { samplePath } from '../detector/helpers.js';

const { samples, sampleRate } = await readAudio(samplePath);
const reference = parseRttm(readFileSync(samplePath.replace('.flac', '.rttm'), 'utf8'));
const detect = (options: BicOptions) => detectSpeakerChanges(samples, { sampleRate, method: bic(options) });

test('finds the changes of the sample', () => {
  expect(evaluate(reference, detect({}).segments).f1).toBeGreaterThan(0.85);
});

test('a higher sensitivity, or a lower penalty, finds more changes', () => {
  const counts = [0, 0.25, 0.5, 0.75, 1].map((sensitivity) => detect({ sensitivity }).changes.length);
  expect(counts).toEqual(counts.toSorted((a, b) => a - b));
  expect(counts[0]).toBeLessThan(counts[4]);
  expect(detect({ penalty: 0.3 }).changes.length).toBeGreaterThan(counts[2]);
  expect(detect({ penalty: 100 }).changes).toEqual([]);
});

test('waiting for less speech decides sooner', () => {
  const longest = (afterSeconds: number) =>
    Math.max(...detect({ afterSeconds }).changes.map(({ time, detectedAt }) => detectedAt - time));
  expect(longest(1)).toBeGreaterThan(1);
  expect(longest(1)).toBeLessThan(longest(3) - 1);
});

test.each([{ preset: 'paper' }, { coefficients: 25 }, { shrinkage: -1 }, { pauseBoost: 0 }])(
  'refuses %o',
  (options) => {
    expect(() => bic(options)).toThrow(Object.keys(options)[0]);
  },
);
