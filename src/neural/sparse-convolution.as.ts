// A convolution for inputs that a ReLU has left mostly 0. It lists the others, and reads only their rows of weights.
// The sums are exactly those of the dense one.
//
// Weights stay in 8 bits, as [outputs / 32][tap][input][32 outputs]. A 16-bit lane holds those of two outputs, j and
// j + 8, as `256 a + b + 128`. A shift gives `a`, and the sum for `b` follows from the sums for `a` and the whole lane.
import { activate, findQuantum, Layer, quantise } from './layer.as';

const ROW_BYTES: usize = 32;
/** The scratch space begins with a table: for each set of eight lanes, a shuffle that moves them to the front. */
export const SHUFFLES_BYTES: usize = 256 * 16;
/** Then comes the list of values, and this far after each the offset of its row of weights. */
const ROW_OFFSETS: usize = 8192;
/** Then, for each band and one more: where its values begin in the list, and the sum of all values before them. */
const BANDS: usize = SHUFFLES_BYTES + 2 * ROW_OFFSETS;

/** Whether the layer fits the lists, and its bands and patches are large enough to repay them. */
export function suitsSparse(layer: Layer): bool {
  const isLarge = layer.channels >= 32 && layer.taps * layer.span * layer.channels >= 128;
  return isLarge && (layer.taps + 1) * layer.bands * layer.channels <= 2048;
}

function prepareShuffles(scratch: usize): void {
  for (let lanes: usize = 0; lanes < 256; lanes++) {
    for (let lane: usize = 0, to = scratch + 16 * lanes; lane < 8; lane++) {
      store<u16>(to, u16(0x100 + 0x202 * lane));
      to += ((lanes >> lane) & 1) << 1;
    }
  }
}

/** Rearranges the stored weights, which lie as the dense convolution reads them. */
export function prepareSparse(layer: Layer, stored: usize, scratch: usize): void {
  prepareShuffles(scratch);
  const groupBytes = layer.taps * layer.span * layer.channels * ROW_BYTES;
  const offset = i16x8.splat(128);
  for (let half: usize = 0; half < layer.outputs >> 4; half++) {
    let row = layer.weights + (half >> 1) * groupBytes + (half & 1) * 16;
    for (const end = row + groupBytes; row < end; row += 2 * ROW_BYTES, stored += 32) {
      const a = v128.load(stored);
      const b = v128.load(stored, 16);
      const first = i8x16.shuffle(a, b, 16, 0, 18, 2, 20, 4, 22, 6, 24, 8, 26, 10, 28, 12, 30, 14);
      const second = i8x16.shuffle(a, b, 17, 1, 19, 3, 21, 5, 23, 7, 25, 9, 27, 11, 29, 13, 31, 15);
      v128.store(row, v128.xor(first, offset));
      v128.store(row, v128.xor(second, offset), ROW_BYTES);
    }
  }
}

/** Appends the `lanes` of `values` and of their `rows` to the list, and returns its new end. */
function append(to: usize, values: v128, rows: v128, lanes: i32, shuffles: usize): usize {
  const shuffle = v128.load(shuffles + (lanes << 4));
  v128.store(to, i8x16.swizzle(values, shuffle));
  v128.store(to, i8x16.swizzle(rows, shuffle), ROW_OFFSETS);
  return to + (popcnt(lanes) << 1);
}

/** Lists the inputs that are not 0 when quantised. Each band gets an even number of them. */
function listInputs(layer: Layer, scratch: usize, quantum: f32): void {
  const scale = f32x4.splat(1 / quantum);
  const zero = i16x8.splat(0);
  const eightRows = i16x8.splat(i16(8 * ROW_BYTES));
  const bandBytes: usize = 4 * layer.channels;
  let from = layer.input;
  let to = scratch + SHUFFLES_BYTES;
  let band = scratch + BANDS;
  let sums = zero;
  let steps = layer.taps + 1;
  store<usize>(band, to);
  store<i32>(band, 0, 4);
  do {
    let rows = i16x8.mul(i16x8(0, 1, 2, 3, 4, 5, 6, 7), i16x8.splat(i16(ROW_BYTES)));
    const last = band + 8 * layer.bands;
    do {
      const firstRow = i16x8.extract_lane_u(rows, 0);
      const end = from + bandBytes;
      do {
        const low = inline.always(quantise(from, scale));
        const high = inline.always(quantise(from + 32, scale));
        const lanes = i8x16.bitmask(i8x16.eq(i8x16.narrow_i16x8_s(low, high), zero)) ^ 0xffff;
        to = inline.always(append(to, low, rows, lanes & 0xff, scratch));
        rows = i16x8.add(rows, eightRows);
        to = inline.always(append(to, high, rows, lanes >> 8, scratch));
        rows = i16x8.add(rows, eightRows);
        sums = i32x4.add(sums, i32x4.add(i32x4.extadd_pairwise_i16x8_s(low), i32x4.extadd_pairwise_i16x8_s(high)));
      } while ((from += 64) < end);
      store<u16>(to, 0);
      store<u16>(to, firstRow, ROW_OFFSETS);
      to += to & 2;
      const pairs = i32x4.add(sums, v128.shuffle<i32>(sums, sums, 2, 3, 0, 1));
      store<usize>(band, to, 8);
      store<i32>(band, i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1), 12);
    } while ((band += 8) < last);
  } while (--steps > 0);
}

/** Writes four outputs from the sums for `a`, and the four that lie eight further from those for whole lanes. */
function finish(a: v128, whole: v128, excess: v128, to: usize, affine: usize, unit: v128, floor: v128): void {
  const b = i32x4.sub(i32x4.sub(whole, excess), i32x4.shl(a, 8));
  v128.store(to, inline.always(activate(a, affine, unit, floor)));
  v128.store(to, inline.always(activate(b, affine + 64, unit, floor)), 32);
}

/** Writes the outputs at one position of one step. `firstBand` is the patch's entry in the table of bands. */
function convolvePatch(
  layer: Layer,
  firstBand: usize,
  weights: usize,
  output: usize,
  affine: usize,
  quantum: f32,
): void {
  const tapBytes = layer.span * layer.channels * ROW_BYTES;
  for (const last = output + 4 * layer.outputs; output < last; output += 128, affine += 256) {
    let a0 = i32x4.splat(0);
    let a1 = a0;
    let a2 = a0;
    let a3 = a0;
    let whole0 = a0;
    let whole1 = a0;
    let whole2 = a0;
    let whole3 = a0;
    let total = 0;
    for (let tap: usize = 0, band = firstBand; tap < layer.taps; tap++, band += 8 * layer.bands, weights += tapBytes) {
      const after = band + 8 * layer.span;
      total += load<i32>(after, 4) - load<i32>(band, 4);
      let at = load<usize>(band);
      const end = load<usize>(after);
      if (at === end) continue;
      do {
        const values = v128.load32_splat(at);
        const first = weights + load<u16>(at, ROW_OFFSETS);
        const second = weights + load<u16>(at, ROW_OFFSETS + 2);
        let p = v128.load(first);
        let q = v128.load(second);
        let w = v128.shuffle<i16>(p, q, 0, 8, 1, 9, 2, 10, 3, 11);
        whole0 = i32x4.add(whole0, i32x4.dot_i16x8_s(values, w));
        a0 = i32x4.add(a0, i32x4.dot_i16x8_s(values, i16x8.shr_s(w, 8)));
        w = v128.shuffle<i16>(p, q, 4, 12, 5, 13, 6, 14, 7, 15);
        whole1 = i32x4.add(whole1, i32x4.dot_i16x8_s(values, w));
        a1 = i32x4.add(a1, i32x4.dot_i16x8_s(values, i16x8.shr_s(w, 8)));
        p = v128.load(first, 16);
        q = v128.load(second, 16);
        w = v128.shuffle<i16>(p, q, 0, 8, 1, 9, 2, 10, 3, 11);
        whole2 = i32x4.add(whole2, i32x4.dot_i16x8_s(values, w));
        a2 = i32x4.add(a2, i32x4.dot_i16x8_s(values, i16x8.shr_s(w, 8)));
        w = v128.shuffle<i16>(p, q, 4, 12, 5, 13, 6, 14, 7, 15);
        whole3 = i32x4.add(whole3, i32x4.dot_i16x8_s(values, w));
        a3 = i32x4.add(a3, i32x4.dot_i16x8_s(values, i16x8.shr_s(w, 8)));
      } while ((at += 4) < end);
    }
    const excess = i32x4.splat(total << 7);
    const units = f32x4.splat(quantum);
    const floors = f32x4.splat(layer.floor);
    inline.always(finish(a0, whole0, excess, output, affine, units, floors));
    inline.always(finish(a1, whole1, excess, output + 16, affine + 32, units, floors));
    if (output + 64 === last) break;
    inline.always(finish(a2, whole2, excess, output + 64, affine + 128, units, floors));
    inline.always(finish(a3, whole3, excess, output + 80, affine + 160, units, floors));
  }
}

export function convolveSparse(layer: Layer, scratch: usize): void {
  const quantum = findQuantum(layer);
  listInputs(layer, scratch, quantum);
  for (let step: usize = 0; step < 2; step++) {
    for (let band: usize = 0, done: usize = 0; band + layer.span <= layer.bands; band += layer.stride) {
      // Rows are listed by their place in the step, and weights lie by their place in the patch.
      const weights = layer.weights - band * layer.channels * ROW_BYTES;
      const output = layer.output + step * layer.outputStepBytes + 4 * done;
      const firstBand = scratch + BANDS + 8 * (step * layer.bands + band);
      convolvePatch(layer, firstBand, weights, output, layer.floats + 8 * done, quantum);
      done += layer.outputs;
    }
  }
}
