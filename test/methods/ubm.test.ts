// The promises that all methods share are tested in detector/contract.test.ts.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findPeaks } from '../../src/decision/index.js';
import * as distances from '../../src/distances/index.js';
import { evaluate } from '../../src/evaluation/index.js';
import * as lib from '../../src/index.js';
import { shippedBackgroundModels } from '../../src/methods/background-models.js';
import { createUbmFeatures, speechFeatures, UBM_FRONT_END, UBM_VARIANCE_FLOORS } from '../../src/methods/index.js';
import { logLikelihoods, meanLogLikelihood, saveMixture, splitByConfidence } from '../../src/models/index.js';
import { readAudio } from '../../src/node/index.js';
import { resample } from '../../src/signal/resampler.js';
import { chunksOf, eventsOf, only, samplePath } from '../detector/helpers.js';
import { expectClose } from '../maths.js';

const { loadBackgroundModels, saveBackgroundModels, trainBackgroundModels, ubm } = lib;
const recording = await readAudio(samplePath);
const samples = resample(recording.samples, { inputRate: recording.sampleRate, outputRate: 8000 });
const reference = lib.parseRttm(readFileSync(samplePath.replace('.flac', '.rttm'), 'utf8'));
const shipped = shippedBackgroundModels();
const run = (options: lib.UbmOptions, audio = samples) => eventsOf(ubm(options), 8000, [audio]);
const curve = (options: lib.UbmOptions, audio = samples) =>
  only('score', run(options, audio)).map(({ value }) => value);

/** One feature of each 25 ms frame of the sample, or `undefined` where it is silent. */
const featuresOf = (feature: 'lsp' | 'mfcc') => speechFeatures(samples, UBM_FRONT_END, createUbmFeatures(feature));

test.each([{}, { features: 'lsp' }, { features: 'mfcc' }, { windows: 'abutting' }] as const)(
  'finds the changes of the sample with %o',
  (options) => expect(evaluate(reference, only('segment', run(options))).f1).toBeGreaterThan(0.75),
);

test.each([{}, { preset: 'paper' }] as const)('a higher sensitivity finds more changes with %o', (options) => {
  const counts = [0, 0.5, 1].map((sensitivity) => only('change', run({ ...options, sensitivity })).length);
  expect(counts).toEqual(counts.toSorted((a, b) => a - b));
  expect(counts[0]).toBeLessThan(counts[2]);
});

describe('the paper preset', () => {
  const opening = samples.subarray(0, 9 * 8000);
  const definitions = {
    'divergence-shape': distances.divergenceShape,
    kl: distances.symmetricKl,
    beigi: distances.beigiDistance,
    d1: distances.d1Distance,
    d2: distances.d2Distance,
    d3: distances.d3Distance,
  };

  test.each(Object.keys(definitions))('its curve is %s between 3 s windows every 0.5 s, fused', (distance) => {
    const [lsp, mfcc] = (['lsp', 'mfcc'] as const).map((features) => {
      const frames = featuresOf(features);
      const window = (start: number) => {
        const speech = frames.slice(start, start + 120).filter(Boolean);
        return /\d/.test(distance) ? splitByConfidence(speech, logLikelihoods(shipped[features], speech)) : speech;
      };
      const options = { shrinkage: 0.01, varianceFloor: UBM_VARIANCE_FLOORS[features] };
      const expected = Array.from({ length: 7 }, (_, i) =>
        definitions[distance](window(20 * i), window(20 * i + 120), options),
      );
      expectClose(curve({ preset: 'paper', distance, features }, opening), expected, 1e-4);
      return expected;
    });
    expectClose(
      curve({ preset: 'paper', distance }, opening),
      lsp.map((value, i) => (value + mfcc[i]) / 2),
      1e-4,
    );
  });

  test('is D3 under the published thresholds', () => {
    const published = {
      distance: 'd3',
      threshold: { factor: 1.8, history: 20 },
      rise: { factor: 1.2, history: 20 },
    } as const;
    const events = run({ preset: 'paper', sensitivity: 1 });
    expect(only('change', events).length).toBeGreaterThan(0);
    expect(run({ ...published, windows: 'abutting', shrinkage: 0.01, sensitivity: 1 })).toEqual(events);
  });

  test('its changes are the peaks of its curve', () => {
    const events = run({ preset: 'paper', distance: 'kl' });
    const scores = only('score', events);
    const peaks = findPeaks(scores.map(({ value }) => value)).map((index) => scores[index].time);
    expect(peaks.length).toBeGreaterThan(0);
    expect(only('change', events).map(({ time }) => time)).toEqual(peaks);
  });

  test('an explicit option overrides it', () => {
    const options = { distance: 'kl', shrinkage: 0.5, windows: 'overlapping', threshold: 1 } as const;
    expect(run({ preset: 'paper', ...options })).toEqual(run(options));
    expect(run({ preset: 'paper', distance: 'supervector', windows: 'turns' })).toEqual(run({}));
  });

  test.each(Object.keys(definitions))('%s is finite on identical beeps', (distance) => {
    const beeps = opening.map((_, i) => (i % 8000 < 5000 ? 0.5 : 0.001) * Math.sin((Math.PI * i) / 4));
    const values = curve({ preset: 'paper', distance }, beeps);
    expect(values.filter(Number.isFinite)).toHaveLength(7);
  });
});

test.each([
  [{ preset: 'news' }, /preset must be one of paper/],
  [{ distance: 'd3', windows: 'turns' }, /windows \(with distance "d3"\)/],
  [{ shrinkage: 0.2 }, /"shrinkage" does not apply with distance "supervector"/],
  [{ preset: 'paper', pauseBoost: 2 }, /"pauseBoost" does not apply with windows "abutting"/],
  [{ distance: 'kl', backgroundModels: shipped }, /"backgroundModels" does not apply/],
  [{ features: 'lsp', lspWeight: 1 }, /"lspWeight" does not apply/],
  [{ threshold: { factor: 2 } }, /threshold must be a number/],
  [{ preset: 'paper', threshold: { factor: 2, history: 0 } }, /history/],
  [{ afterSeconds: 1e9 }, /afterSeconds/],
  [{ backgroundModels: 'models.json' }, /must come from loadBackgroundModels/],
  [{ backgroundModels: { lsp: shipped.mfcc, mfcc: shipped.lsp } }, /backgroundModels.lsp must hold 10 values/],
])('bad options are refused at once: case %#', (options, message) => {
  expect(() => ubm(options)).toThrow(message);
});

describe('background models', () => {
  const small = { components: 5, iterations: 4 };

  test('the shipped ones have 64 components each', () => {
    expect([shipped.lsp.weights.length, shipped.mfcc.weights.length]).toEqual([64, 64]);
  });

  test('can be trained, saved, loaded and used', async () => {
    const stages = new Set<string>();
    const trained = await trainBackgroundModels([samples], { ...small, onProgress: ({ stage }) => stages.add(stage) });
    expect([...stages]).toEqual(['reading', 'lsp', 'mfcc']);
    const speech = featuresOf('mfcc').filter(Boolean);
    expect(meanLogLikelihood(trained.mfcc, speech)).toBeGreaterThan(meanLogLikelihood(shipped.mfcc, speech) - 2);
    const own = curve({ backgroundModels: loadBackgroundModels(saveBackgroundModels(trained)) });
    expect(own).toEqual(curve({ backgroundModels: structuredClone(trained) }));
    expect(own).not.toEqual(curve({}));
  });

  test('training does not depend on chunks, also when it keeps only a sample', async () => {
    const options = { ...small, maxHours: 0.002 };
    const whole = await trainBackgroundModels([samples], options);
    expect(await trainBackgroundModels([chunksOf(samples, 777)], options)).toEqual(whole);
    expect(await trainBackgroundModels([samples], small)).not.toEqual(whole);
  });

  test('too little speech, or samples in place of recordings, is refused', async () => {
    await expect(trainBackgroundModels(samples)).rejects.toThrow(/each recording must be/);
    await expect(trainBackgroundModels([new Float32Array(1e6)])).rejects.toThrow(/at least 16.0 s of speech.* 0.0 s/);
  });

  test('changing a copy of the shipped ones does not change the method', () => {
    const before = curve({ relevance: 8 });
    for (const mean of shippedBackgroundModels().mfcc.means) mean.fill(0);
    expect(curve({ relevance: 8 })).toEqual(before);
    expect(before).not.toEqual(curve({}));
  });

  test('a version 1 file opens, and gives the scores that it gave in the release that wrote it', () => {
    const read = (name: string) => readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), 'utf8');
    const backgroundModels = loadBackgroundModels(read('background-models-v1'));
    const { supervector, d3 } = JSON.parse(read('background-models-v1-scores'));
    expectClose(curve({ backgroundModels }), supervector, 1e-4);
    expectClose(curve({ backgroundModels, preset: 'paper' }), d3, 1e-4);
  });

  test('a file of another kind does not open', () => {
    expect(() => loadBackgroundModels(saveMixture(shipped.lsp))).toThrow(lib.ModelFileError);
  });
});
