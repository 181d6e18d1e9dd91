import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as features from '../../src/features/index.js';
import { createWindow, mapFrames, splitIntoFrames } from '../../src/signal/index.js';
import { randomFrames } from '../../src/testing/index.js';
import { expectClose, reference, speech } from '../maths.js';

const { createLpc, createLsp, createMfcc, lpcToLsp, mfcc } = features;
const framing = { frameLength: 512, hop: 256 };

test('energy and zero crossings agree with librosa', () => {
  expectClose(mapFrames(speech, framing, features.energy).map(Math.sqrt), reference.rms);
  expectClose(mapFrames(speech, framing, features.zeroCrossingRate), reference.zeroCrossingRate);
  expect([features.energyDb([0.1, -0.1]), features.energyDb([])]).toEqual([expect.closeTo(-20), features.SILENCE_DB]);
});

test.each([4, 8, 64, 256])('the power spectrum of %d points is that of the plain Fourier sum', (size) => {
  const [frame] = randomFrames(size, 1, size - 1);
  const window = createWindow('hamming', size - 1);
  const part = (wave: (x: number) => number, k: number) =>
    frame.reduce((sum, x, n) => sum + x * window[n] * wave((2 * Math.PI * k * n) / size), 0) ** 2;
  const expected = Array.from({ length: size / 2 + 1 }, (_, k) => part(Math.cos, k) + part(Math.sin, k));
  expectClose(features.createPowerSpectrum(window, size)(frame), expected);
});

test('spectra of one size do not disturb each other, whatever came before', () => {
  const short = features.createPowerSpectrum(createWindow('hann', 5), 16);
  const long = features.createPowerSpectrum(new Float64Array(16).fill(NaN), 16);
  const expected = short([1, 2, 3, 4, 5]);
  long(new Float32Array(16).fill(Infinity));
  expect(short([1, 2, 3, 4, 5])).toEqual(expected);
});

test.each([
  ['MFCC', createMfcc({ sampleRate: 16_000, frameLength: 512 })],
  ['LPC', createLpc({ frameLength: 512 })],
  ['LSP', createLsp({ frameLength: 512 })],
  ['power spectrum', features.createPowerSpectrum(createWindow('hann', 512), 512)],
  ['mel', features.createMelPowers(features.createMelFilterBank({ sampleRate: 8000, fftSize: 1022, bands: 9 }), 1022)],
])(
  'the %s function can be given to Array.map, and still writes into an array of the right length',
  (_name, extract) => {
    const frames = splitIntoFrames(speech, framing);
    const expected = frames.map((frame) => extract(frame));
    expect(frames.map(extract)).toEqual(expected);
    const out = new Float64Array(expected[0].length);
    expect(extract(frames[1], out)).toBe(out);
    expect(out).toEqual(expected[1]);
    expect(() => extract(frames[0], new Float64Array(2))).toThrow(/out must hold/);
  },
);

describe('mel powers', () => {
  test('are the weighted sums of any banks, used in turn', async () => {
    const shape = fc.record({ fftSize: fc.constantFrom(8, 64, 512, 16_384), bands: fc.integer({ min: 1, max: 80 }) });
    const property = fc.property(fc.array(shape, { minLength: 2, maxLength: 4 }), (shapes) => {
      const checks = shapes.map(({ fftSize, bands }) => {
        const bank = features.createMelFilterBank({ sampleRate: 8000, fftSize, bands });
        const melPowers = features.createMelPowers(bank, fftSize);
        const power = Array.from({ length: fftSize / 2 + 1 }, (_, k) => 2 + Math.sin(k));
        const sums = bank.map(({ firstBin, weights }) =>
          weights.reduce((sum, w, i) => sum + w * power[firstBin + i], 0),
        );
        return () => expectClose(melPowers(power), sums);
      });
      for (const check of [...checks, ...checks]) check();
    });
    await fc.assert(property, { numRuns: 30 });
  });

  test('refuse a bank or a spectrum of another size', () => {
    const bank = features.createMelFilterBank({ sampleRate: 8000, fftSize: 64, bands: 4 });
    expect(() => features.createMelPowers(bank, 32)).toThrow(/17 bins/);
    expect(() => features.createMelPowers(bank, 64)([1])).toThrow('power must hold 33 values, got 1');
  });
});

describe('MFCC', () => {
  const common = { sampleRate: 16_000, ...framing, logarithm: 'decibel' } as const;

  test("agrees with librosa's defaults", () => {
    const options = { bands: 40, window: 'hann', melScale: 'slaney', melNormalization: 'area' } as const;
    expectClose(mfcc(speech, { ...common, ...options }), reference.slaneyMfcc, 1e-8);
  });

  test("agrees with librosa on HTK's scale", () => {
    expectClose(mfcc(speech, { ...common, minHz: 100, maxHz: 7000 }), reference.htkMfcc, 1e-8);
  });

  test('a lifter scales each coefficient by its own index', () => {
    const [plain] = mfcc(speech, { sampleRate: 16_000 });
    const [lifted] = mfcc(speech, { sampleRate: 16_000, lifter: 22, firstCoefficient: 11, coefficients: 1 });
    expectClose(lifted, [12 * plain[11]]);
  });

  test('only c0 depends on the level, even where bands are floored', () => {
    const options = { sampleRate: 16_000, firstCoefficient: 1, dynamicRangeDb: 30, preEmphasis: 0.97 };
    expectClose(
      mfcc(
        speech.map((x) => x / 32),
        options,
      ),
      mfcc(speech, options),
    );
    expect(mfcc(speech, options)).not.toEqual(mfcc(speech, { ...options, dynamicRangeDb: Infinity }));
  });

  test('silence is finite, and too little audio has no frames', () => {
    expect(mfcc(new Float32Array(400), { sampleRate: 16_000 })[0].every(Number.isFinite)).toBe(true);
    expect(mfcc(new Float32Array(399), { sampleRate: 16_000 })).toEqual([]);
  });

  test('mels convert back to the same frequency', async () => {
    const property = fc.property(fc.nat(96_000), fc.constantFrom('htk', 'slaney'), (hz, scale) =>
      expectClose(features.melToHz(features.hzToMel(hz, scale), scale), hz),
    );
    await fc.assert(property);
  });

  test('bad arguments are named', () => {
    const options = { sampleRate: 8000, frameLength: 200 };
    expect(() => createMfcc({ frameLength: 200 })).toThrow(/sampleRate/);
    expect(() => createMfcc({ ...options, coefficients: 27 })).toThrow(/coefficients \(with 26 bands\)/);
    expect(() => createMfcc({ ...options, fftSize: 300 })).toThrow(/power of two/);
    expect(() => createMfcc({ ...options, melScale: 'bark' })).toThrow(/htk, slaney/);
    expect(() => createMfcc(options)(speech)).toThrow('frame must hold 200 values, got 1600');
    expect(() => mfcc([Infinity], options)).toThrow(/finite/);
  });
});

describe('linear prediction', () => {
  test.each([1, 2, 9, 10, 16])('LPC and LSP of order %d agree with SPTK', (order) => {
    const { lpc, lsp } = reference.prediction[order];
    const frame = speech.subarray(0, 400);
    expectClose(createLpc({ frameLength: 400, order })(frame), lpc, 1e-4);
    expectClose(lpcToLsp(lpc), lsp, 1e-6);
    expectClose(createLsp({ frameLength: 400, order })(frame), lsp, 1e-4);
  });

  const tones = fc.array(fc.double({ min: 0, max: Math.PI, noNaN: true }), { maxLength: 3 });
  const frames = fc.oneof(
    fc.float32Array({ minLength: 80, maxLength: 80, noNaN: true, noDefaultInfinity: true }),
    tones.map((rates) => new Float32Array(80).map((_, n) => rates.reduce((sum, rate) => sum + Math.cos(rate * n), 0))),
  );

  test('the LSPs of any frame rise strictly within (0, π)', async () => {
    const property = fc.property(frames, fc.integer({ min: 1, max: 32 }), (frame, order) => {
      const bounds = [0, ...createLsp({ frameLength: 80, order })(frame), Math.PI];
      return bounds.slice(1).every((value, i) => value > bounds[i]);
    });
    await fc.assert(property, { numRuns: 1000 });
  });

  test('LSPs are the roots of the sum and the difference polynomial in turn', async () => {
    const property = fc.property(frames, fc.integer({ min: 1, max: 32 }), (frame, order) => {
      const lpc = createLpc({ frameLength: 80, order })(frame);
      const size = lpc.reduce((sum, value) => sum + Math.abs(value), 0);
      const residuals = lpcToLsp(lpc).map((angle, i) =>
        lpc.reduce((sum, a, k) => sum + a * (i % 2 ? Math.sin : Math.cos)(angle * ((order + 1) / 2 - k)), 0),
      );
      return residuals.every((residual) => Math.abs(residual) < 1e-4 * size);
    });
    await fc.assert(property, { numRuns: 500 });
  });

  test('silence spaces LSPs evenly', () => {
    expectClose(
      createLsp({ frameLength: 9, order: 3 })(new Float32Array(9)),
      [1, 2, 3].map((k) => (k * Math.PI) / 4),
    );
  });

  test('a filter that is unstable, or begins with its gain, is refused', () => {
    expect(() => lpcToLsp([1, -2.5, 0.9])).toThrow(/unstable/);
    expect(() => lpcToLsp([0.3, -0.5])).toThrow(/begin with 1/);
  });
});
