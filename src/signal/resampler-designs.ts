// Four ways to one frequency response, each the fastest for its kind of ratio.
import type { Kernels } from '../wasm/kernels.generated.js';
import { createSincTable, type SincShape } from './sinc-table.js';

const LOBES = 20;
/** Flat to 0.9 of Nyquist, and 60 dB down from 1.1. */
const SHARP: SincShape = { lobes: LOBES, beta: 6 };
/** Flat to 0.45 of Nyquist, and 60 dB down from 1.55: enough where the sharp filter halves the rate afterwards. */
const GENTLE: SincShape = { lobes: 4.35, beta: 7.3 };
/** Odd rates this close together share a table. */
export const CUTOFFS_PER_OCTAVE = 256;

/** Input samples per output sample, as `step / period` in lowest terms. */
export interface Ratio {
  readonly step: number;
  readonly period: number;
}

/** The kernels, and the addresses that a design works on. The scratch space holds the input, or five outputs. */
export interface Addresses {
  readonly kernels: Kernels;
  readonly table: number;
  readonly input: number;
  readonly output: number;
  readonly scratch: number;
}

export interface Design {
  /** Input samples that one output reads. Half of them lie ahead of it. */
  readonly taps: number;
  readonly table: Float32Array;
  /** Works out, in the scratch space, where the outputs lie. That holds for every run with the same arguments. */
  locate?(at: Addresses, phase: number, ratio: Ratio, count: number): void;
  /** Writes `count` outputs. The first lies `phase / period` past input `taps / 2 − 1`. */
  run(at: Addresses, phase: number, count: number): void;
}

/** Any ratio: each output is the input under one row of the filter. */
export function polyphase(stretch: number, rows: number): Design {
  const { weights, taps } = createSincTable(SHARP, stretch, rows);
  return {
    taps,
    table: weights,
    locate: ({ kernels, scratch }, phase, { step, period }, count) =>
      kernels.locate(phase, step, period, rows, scratch, count),
    run: ({ kernels, table, input, output, scratch }, _phase, count) =>
      kernels.interpolate(table, taps, input, scratch, output, count),
  };
}

/** To twice the rate: every second output is an input, and the others take a symmetric filter. */
export function doubling(): Design {
  const { weights, taps } = createSincTable(SHARP, 1, 2);
  return {
    taps,
    table: weights.subarray(taps + LOBES, 2 * taps),
    run({ kernels, table, input, output, scratch }, phase, count): void {
      const before = input + 4 * (LOBES - 1);
      const halves = (count + 1) >> 1;
      kernels.gather(before, 1, 0, scratch, halves);
      kernels.addPairs(table, 1, LOBES, before + 4, before, scratch, halves);
      if (phase === 0) kernels.interleave(before, scratch, output, count);
      else kernels.interleave(scratch, before + 4, output, count);
    },
  };
}

/**
 * Down by a whole factor, at a third of the multiplications: the filter is symmetric, and 0 at every `factor`-th tap.
 * The input is first dealt into planes, so that neighbouring outputs read neighbouring values.
 */
export function decimation(factor: number): Design {
  const { weights, taps } = createSincTable(SHARP, factor, 1);
  const centre = taps / 2 - 1;
  return {
    taps,
    table: weights.subarray(centre, taps),
    run({ kernels, table, input, output, scratch }, _phase, count): void {
      const length = (count + 2 * LOBES + 3) & ~3;
      const middle = scratch + 4 * LOBES;
      kernels.gather(input + 4 * centre, factor, weights[centre], output, count);
      for (let plane = 0; plane < factor - 1; plane++) {
        kernels.gather(input + 4 * plane, factor, 1, scratch + 4 * plane * length, length);
      }
      for (let plane = 0; plane < factor - 1; plane++) {
        const later = middle + 4 * plane * length;
        const earlier = middle + 4 * (factor - 2 - plane) * length - 4;
        kernels.addPairs(table + 4 * (plane + 1), factor, LOBES, later, earlier, output, count);
      }
    },
  };
}

/**
 * Down by a ratio above 2, at under half the multiplications of one stage: a short polyphase filter goes to twice
 * the output's rate, and the sharp one halves that.
 */
export function twoStages(stretch: number, rows: number): Design {
  const first = createSincTable(GENTLE, stretch / 2, rows);
  const second = decimation(2).table;
  // The input samples that the second stage spans on each side, for the highest ratio that shares this design.
  const reach = Math.ceil((LOBES - 0.5) * stretch * 2 ** (1 / CUTOFFS_PER_OCTAVE));
  const table = new Float32Array(first.weights.length + second.length);
  table.set(first.weights);
  table.set(second, first.weights.length);
  // The first stage makes the samples at the outputs, then those halfway between them. Scratch space holds the places
  // of both, then the second kind.
  const roomFor = (count: number): number => (count + 2 * LOBES + 3) & ~3;
  return {
    taps: first.taps + 2 * reach,
    table,
    locate({ kernels, scratch }, phase, { step, period }, count): void {
      const [start, room] = [phase + reach * period, roomFor(count)];
      kernels.locate(start, step, period, rows, scratch, count);
      kernels.locate(2 * start - (2 * LOBES - 1) * step, 2 * step, 2 * period, rows, scratch + 8 * room, room);
    },
    run({ kernels, table, input, output, scratch }, _phase, count): void {
      const room = roomFor(count);
      const halfway = scratch + 16 * room;
      kernels.interpolate(table, first.taps, input, scratch, output, count);
      kernels.gather(output, 1, second[0], output, count);
      kernels.interpolate(table, first.taps, input, scratch + 8 * room, halfway, room);
      const middle = halfway + 4 * LOBES;
      kernels.addPairs(table + first.weights.byteLength + 4, 2, LOBES, middle, middle - 4, output, count);
    },
  };
}
