// The promises that all methods share are tested in detector/contract.test.ts.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { addCounts, countErrors, evaluate, toRates } from '../../src/evaluation/index.js';
import { detectSpeakerChanges, parseRttm, weighted, type WeightedOptions } from '../../src/index.js';
import { resolveWeighted } from '../../src/methods/weighted-settings.js';
import { readAudio } from '../../src/node/index.js';
import { eventsOf, only, samplePath } from '../detector/helpers.js';
import { expectClose } from '../maths.js';
import { hasShared, sharedDir } from '../shared.js';

const { samples, sampleRate } = await readAudio(samplePath);
const reference = parseRttm(readFileSync(samplePath.replace('.flac', '.rttm'), 'utf8'));
const detect = (options: WeightedOptions, audio = samples) =>
  detectSpeakerChanges(audio, { sampleRate, method: weighted(options) });

test('finds the changes of the sample', () => {
  expect(evaluate(reference, detect({}).segments).f1).toBeGreaterThan(0.85);
});

test.each(['weighted', 'mahalanobis', 'euclidean', 'squared-euclidean'] as const)(
  'the %s distance has a usable threshold with each preset',
  (distance) => {
    for (const preset of [undefined, 'news', 'film'] as const) {
      expect(evaluate(reference, detect({ distance, preset }).segments).f1, preset).toBeGreaterThan(0.5);
    }
  },
);

test('a higher sensitivity finds more changes', () => {
  const counts = [0, 0.25, 0.5, 0.75, 1].map((sensitivity) => detect({ sensitivity }).changes.length);
  expect(counts).toEqual([...counts].sort((a, b) => a - b));
  expect(counts[0]).toBeLessThan(counts[4]);
});

test('a step in gain is no change', () => {
  const { start, end } = reference[0];
  const turn = samples.subarray(0, Math.round((end + start) * sampleRate));
  const audio = Float32Array.from([...turn.map((value) => value / 10), ...turn]);
  expect(detect({}, audio).changes).toEqual([]);
});

test('speech without pauses is still decided as it goes', () => {
  const { changes } = detect({ minPause: 60, maxSegment: 4 });
  expect(changes.length).toBeGreaterThan(1);
  for (const { time, detectedAt } of changes) expect(detectedAt - time).toBeLessThan(6);
});

test('beeps belong to nobody, unless classification is off', () => {
  const beeps = new Float32Array(12 * sampleRate).map((_, i) => {
    const time = i / sampleRate;
    return (time % 2 > 0.5 ? 0.3 : 0.001) * Math.sin(2 * Math.PI * 300 * (1 + Math.floor(time / 2)) * time);
  });
  expect(detect({}, beeps).segments).toEqual([]);
  expect(detect({ classify: false }, beeps).segments).toHaveLength(6);
});

describe('the presets', () => {
  test.each([
    ['news', 2, 150],
    ['film', 0.5, 200],
  ] as const)('%s has the published settings', (preset, minSegment, steepness) => {
    expect(resolveWeighted({ preset })).toMatchObject({
      cepstrum: { bands: 48, coefficients: 32, lifter: 22 },
      distance: 'weighted',
      steepness,
      turn: undefined,
    });
    const lengths = detect({ preset }).segments.map(({ start, end }) => end - start);
    expect(Math.min(...lengths)).toBeGreaterThan(minSegment - 1e-9);
  });

  test('a change is exactly a score above the threshold', () => {
    const events = eventsOf(weighted({ preset: 'film', threshold: 900 }), sampleRate, [samples]);
    const above = only('score', events).filter(({ value }) => value > 900);
    expect(above.length).toBeGreaterThan(0);
    expect(only('change', events).map(({ time }) => time)).toEqual(above.map(({ time }) => time));
  });

  test('the lifter changes the weighted distance, and not the Mahalanobis distance', () => {
    const scores = (options: WeightedOptions) =>
      only('score', eventsOf(weighted({ preset: 'news', ...options }), sampleRate, [samples])).map(
        ({ value }) => value,
      );
    expectClose(scores({ distance: 'mahalanobis', lifter: 0 }), scores({ distance: 'mahalanobis' }), 1e-6);
    expect(Math.max(...scores({ lifter: 0, threshold: 1 }))).toBeLessThan(Math.max(...scores({})) / 10);
  });

  test('give way to explicit options', () => {
    const film = { minSegment: 0.5, steepness: 200, threshold: 900 };
    expect(detect({ preset: 'news', ...film })).toEqual(detect({ preset: 'film', threshold: 900 }));
  });
});

test.each([
  [{ preset: 'paper' }, 'preset must be one of news, film'],
  [{ sensitivity: 2 }, 'sensitivity'],
  [{ sensitivity: null }, 'sensitivity'],
  [{ latency: 1 }, 'no option "latency"'],
  [{ steepness: 100 }, 'steepness applies only'],
  [{ preset: 'news', lifter: 0 }, 'give a threshold with it'],
  [{ threshold: 0 }, 'threshold'],
  [{ minSegment: 3, maxSegment: 2 }, 'maxSegment'],
  [{ classify: 'no' }, 'classify'],
])('%o is refused', (options, message) => {
  expect(() => weighted(options as WeightedOptions)).toThrow(message);
});

test.skipIf(!hasShared)('keeps its F1 on real calls', async () => {
  const folder = `${sharedDir}/eval/calls`;
  const counts = [];
  for (const name of readdirSync(folder).filter((name) => name.endsWith('.flac'))) {
    const { samples, sampleRate } = await readAudio(`${folder}/${name}`);
    const labels = parseRttm(readFileSync(`${folder}/${name.replace('.flac', '.rttm')}`, 'utf8'));
    counts.push(countErrors(labels, detectSpeakerChanges(samples, { sampleRate, method: weighted() }).segments));
  }
  expect(toRates(addCounts(counts)).f1).toBeGreaterThan(0.8);
});
