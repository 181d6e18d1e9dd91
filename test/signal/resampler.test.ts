import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_RESAMPLING_DELAY } from '../../src/method.js';
import { resample, Resampler } from '../../src/signal/resampler.js';

const RATES = [8000, 11_025, 16_001, 22_050, 22_254.545454, 32_000, 44_100, 47_999.9, 48_000, 96_000, 191_999, 192_000];
const PAIRS = RATES.flatMap((inputRate) => [8000, 16_000].map((outputRate) => ({ inputRate, outputRate }))).concat([
  { inputRate: 4000, outputRate: 384_000 },
  { inputRate: 16_000, outputRate: 44_100 },
  { inputRate: 24_000, outputRate: 16_000 },
  { inputRate: 384_000, outputRate: 4000 },
  { inputRate: 383_999, outputRate: 4000 },
]);

const sine = (hz: number, rate: number, seconds: number) =>
  new Float32Array(Math.round(rate * seconds)).map((_, i) => Math.sin((2 * Math.PI * hz * i) / rate + 1));

/** The largest difference, away from the edges. */
function worstError(actual: Float32Array, expected: Float32Array, margin: number) {
  let worst = 0;
  for (let i = margin; i < actual.length - margin; i++) worst = Math.max(worst, Math.abs(actual[i] - expected[i]));
  return worst;
}

describe.each(PAIRS)('from $inputRate to $outputRate Hz', (rates) => {
  const { inputRate, outputRate } = rates;
  const nyquist = Math.min(inputRate, outputRate) / 2;
  const margin = Math.ceil(0.01 * outputRate);

  test('a tone in the pass band comes out as if sampled at the new rate', () => {
    for (let share = 0; share < 0.91; share += 0.05) {
      const out = resample(sine(share * nyquist, inputRate, 0.1), rates);
      expect(worstError(out, sine(share * nyquist, outputRate, 0.1), margin)).toBeLessThan(0.003);
    }
  });

  if (inputRate > 1.2 * outputRate)
    test('a tone that would fold into the pass band is 60 dB down', () => {
      for (let hz = 1.1 * nyquist; hz < inputRate / 2; hz *= hz < 1.2 * nyquist ? 1.005 : 1.03) {
        const out = resample(sine(hz, inputRate, 0.1), rates);
        expect(worstError(out, new Float32Array(out.length), margin)).toBeLessThan(0.001);
      }
    });

  test('any chunking gives the same bits, soon enough', async () => {
    const input = sine(1234, inputRate, 0.15);
    const whole = resample(input, rates);
    expect(whole.length).toBe(Math.ceil((input.length * outputRate) / inputRate));
    const cuts = fc.array(fc.nat(input.length), { maxLength: 12 });
    const property = fc.property(cuts, (positions) => {
      const resampler = new Resampler(rates);
      const out = new Float32Array(whole.length);
      let [from, count] = [0, 0];
      for (const to of [...positions.sort((a, b) => a - b), input.length]) {
        const part = resampler.push(input.subarray(from, to));
        out.set(part, count);
        [from, count] = [to, count + part.length];
        expect(to / inputRate - count / outputRate).toBeLessThan(MAX_RESAMPLING_DELAY);
      }
      out.set(resampler.end(), count);
      expect(Buffer.from(out.buffer).equals(Buffer.from(whole.buffer))).toBe(true);
    });
    await fc.assert(property, { numRuns: 8 });
  });
});

test.each([44_100, 8000.37])('a tone keeps its phase through ten minutes at %d Hz', (inputRate) => {
  const resampler = new Resampler({ inputRate, outputRate: 16_000 });
  const hz = inputRate / 20;
  const chunk = sine(hz, inputRate, 40_000 / inputRate);
  let count = 0;
  for (let fed = 0; fed < 600 * inputRate; fed += chunk.length) count += resampler.push(chunk).length;
  const out = resampler.push(chunk);
  const expected = out.map((_, i) => Math.sin((2 * Math.PI * hz * (count + i)) / 16_000 + 1));
  expect(worstError(out, expected, 0)).toBeLessThan(0.003);
});

test('streams at nearby rates, which share a filter, can take turns', () => {
  const input = sine(1234, 44_100, 0.5);
  const rates = [44_100.5, 44_101.5].map((inputRate) => ({ inputRate, outputRate: 16_000 }));
  const resamplers = rates.map((pair) => new Resampler(pair));
  const firstParts = resamplers.map((resampler) => resampler.push(input.subarray(0, 2000)));
  firstParts.forEach((part, i) => expect(part).toEqual(resample(input, rates[i]).subarray(0, part.length)));
});

test('equal rates pass through at once', () => {
  const input = sine(7900, 16_000, 0.5);
  const resampler = new Resampler({ inputRate: 16_000, outputRate: 16_000 });
  expect(resampler.push(input)).toEqual(input);
  expect(resampler.end()).toHaveLength(0);
});

test('tiny and huge input stays finite', () => {
  const rates = { inputRate: 48_000, outputRate: 16_000 };
  expect(resample(new Float32Array(), rates)).toHaveLength(0);
  expect(resample(Float32Array.of(1), rates)).toHaveLength(1);
  expect(resample(new Float32Array(999).fill(3.4e38), rates).every(Number.isFinite)).toBe(true);
});

test('bad rates, bad samples and a late push are refused', () => {
  expect(() => new Resampler({ inputRate: 48, outputRate: 16_000 })).toThrow(/inputRate must be from/);
  const resampler = new Resampler({ inputRate: 8000, outputRate: 16_000 });
  expect(() => resampler.push(Float32Array.of(0, NaN))).toThrow(/NaN at index 1/);
  resampler.end();
  expect(() => resampler.push(new Float32Array(1))).toThrow(/after end/);
});
