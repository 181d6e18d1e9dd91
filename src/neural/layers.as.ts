// Every layer works on two time steps at once, so that each weight that is loaded serves two sums.
// Sums are taken on 16-bit integers, which SIMD multiplies twice as fast as floats.

/** Copies 8-bit weights to 16 bits. */
export function widen(from: usize, to: usize, count: usize): void {
  for (let i: usize = 0; i < count; i += 8) v128.store(to + (i << 1), v128.load8x8_s(from + i));
}

/** The natural logarithm of positive floats, to their own precision. */
function logarithm(x: v128): v128 {
  // With x = 2^exponent * m, and m within a factor of √2 from 1, the series for atanh((m - 1) / (m + 1)) is short.
  const exponent = i32x4.shr_s(i32x4.sub(x, f32x4.splat(Mathf.SQRT1_2)), 23);
  const m = i32x4.sub(x, i32x4.shl(exponent, 23));
  const s = f32x4.div(f32x4.sub(m, f32x4.splat(1)), f32x4.add(m, f32x4.splat(1)));
  const square = f32x4.mul(s, s);
  let series = f32x4.add(f32x4.mul(square, f32x4.splat(2.0 / 7)), f32x4.splat(2.0 / 5));
  series = f32x4.add(f32x4.mul(square, series), f32x4.splat(2.0 / 3));
  series = f32x4.add(f32x4.mul(square, series), f32x4.splat(2));
  return f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(exponent), f32x4.splat(Mathf.LN2)), f32x4.mul(s, series));
}

/** Replaces every second float by `(ln(value) + offset) / divisor`. `count` is a multiple of 8. */
export function compress(values: usize, count: usize, offset: f32, divisor: f32): void {
  const scale = f32x4.splat(1 / divisor);
  for (let at = values; at < values + (count << 2); at += 32) {
    const low = v128.load(at);
    const high = v128.load(at, 16);
    const logs = f32x4.mul(f32x4.add(logarithm(v128.shuffle<f32>(low, high, 0, 2, 4, 6)), f32x4.splat(offset)), scale);
    v128.store(at, v128.shuffle<f32>(logs, low, 0, 5, 1, 7));
    v128.store(at, v128.shuffle<f32>(logs, high, 2, 5, 3, 7), 16);
  }
}

/** What one unit of the values last quantised is worth. It stays here, since a float returned to JavaScript allocates. */
let quantum: f32 = 1;

/** Scales floats to fill 16 bits. `count` is a multiple of 8. */
export function quantise(from: usize, to: usize, count: usize): void {
  const end = from + (count << 2);
  let peaks = f32x4.splat(1e-6);
  // The bits of positive floats order as integers do, and their maximum is the faster instruction.
  const magnitude = i32x4.splat(0x7fffffff);
  for (let at = from; at < end; at += 32) {
    peaks = i32x4.max_s(peaks, i32x4.max_s(v128.and(v128.load(at), magnitude), v128.and(v128.load(at, 16), magnitude)));
  }
  peaks = i32x4.max_s(peaks, v128.shuffle<f32>(peaks, peaks, 2, 3, 0, 1));
  quantum = max(f32x4.extract_lane(peaks, 0), f32x4.extract_lane(peaks, 1)) / 32767;
  const scale = f32x4.splat(1 / quantum);
  // Adding 1.5 * 2^23 rounds a float and leaves the integer in its low bits.
  const magic = f32x4.splat(12582912);
  for (let at = from; at < end; at += 32, to += 16) {
    const low = i32x4.sub(f32x4.add(f32x4.mul(v128.load(at), scale), magic), magic);
    const high = i32x4.sub(f32x4.add(f32x4.mul(v128.load(at, 16), scale), magic), magic);
    v128.store(to, i16x8.narrow_i32x4_s(low, high));
  }
}

function finish(first: v128, second: v128, to: usize, stepBytes: usize, affine: usize, unit: v128, floor: v128): void {
  const scale = f32x4.mul(v128.load(affine), unit);
  const bias = v128.load(affine, 16);
  v128.store(to, f32x4.pmax(floor, f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(first), scale), bias)));
  v128.store(to + stepBytes, f32x4.pmax(floor, f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(second), scale), bias)));
}

/**
 * A convolution of the values last quantised, over `taps` steps and `patchBytes` of each, at `positions` places `strideBytes` apart; a dense layer
 * is the case of one tap and one place. At most 512 products go into a sum, or it could overflow.
 * Weights lie as [outputs / 16][tap][pair of inputs][16 outputs][2]; `affine` as [position][outputs / 4][scale, bias][4].
 */
export function convolve(
  input: usize,
  inputStepBytes: usize,
  output: usize,
  outputStepBytes: usize,
  weights: usize,
  affine: usize,
  outputs: usize,
  taps: usize,
  patchBytes: usize,
  positions: usize,
  strideBytes: usize,
  relu: bool,
): void {
  for (let position: usize = 0; position < positions; position++, input += strideBytes) {
    let weight = weights;
    for (let done: usize = 0; done < outputs; done += 16, output += 64, affine += 128) {
      let a0 = i32x4.splat(0);
      let a1 = a0;
      let a2 = a0;
      let a3 = a0;
      let b0 = a0;
      let b1 = a0;
      let b2 = a0;
      let b3 = a0;
      for (let tap: usize = 0; tap < taps; tap++) {
        let at = input + tap * inputStepBytes;
        const end = at + patchBytes;
        do {
          const a = v128.load32_splat(at);
          const b = v128.load32_splat(at + inputStepBytes);
          let w = v128.load(weight);
          a0 = i32x4.add(a0, i32x4.dot_i16x8_s(a, w));
          b0 = i32x4.add(b0, i32x4.dot_i16x8_s(b, w));
          w = v128.load(weight, 16);
          a1 = i32x4.add(a1, i32x4.dot_i16x8_s(a, w));
          b1 = i32x4.add(b1, i32x4.dot_i16x8_s(b, w));
          w = v128.load(weight, 32);
          a2 = i32x4.add(a2, i32x4.dot_i16x8_s(a, w));
          b2 = i32x4.add(b2, i32x4.dot_i16x8_s(b, w));
          w = v128.load(weight, 48);
          a3 = i32x4.add(a3, i32x4.dot_i16x8_s(a, w));
          b3 = i32x4.add(b3, i32x4.dot_i16x8_s(b, w));
          weight += 64;
          at += 4;
        } while (at < end);
      }
      const units = f32x4.splat(quantum);
      const floors = f32x4.splat(relu ? 0 : -Infinity);
      finish(a0, b0, output, outputStepBytes, affine, units, floors);
      finish(a1, b1, output + 16, outputStepBytes, affine + 32, units, floors);
      finish(a2, b2, output + 32, outputStepBytes, affine + 64, units, floors);
      finish(a3, b3, output + 48, outputStepBytes, affine + 96, units, floors);
    }
  }
}

/** A filter in time on each channel. Its weights are floats, as [tap][channel]. */
export function filter(input: usize, output: usize, weights: usize, taps: usize, stepBytes: usize): void {
  for (let channel: usize = 0; channel < stepBytes; channel += 16) {
    let first = f32x4.splat(0);
    let second = first;
    for (let at = channel; at < taps * stepBytes; at += stepBytes) {
      const weight = v128.load(weights + at);
      first = f32x4.add(first, f32x4.mul(weight, v128.load(input + at)));
      second = f32x4.add(second, f32x4.mul(weight, v128.load(input + at + stepBytes)));
    }
    v128.store(output + channel, first);
    v128.store(output + channel + stepBytes, second);
  }
}

export function add(from: usize, to: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(to + at, f32x4.add(v128.load(to + at), v128.load(from + at)));
  }
}

function total(sums: v128): f32 {
  const pairs = f32x4.add(sums, v128.shuffle<f32>(sums, sums, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** The dot product of the 64 floats at `vector` with each of `count` such rows, which lie `rowBytes` apart. */
export function dotRows(vector: usize, rows: usize, count: usize, rowBytes: usize, to: usize): void {
  for (const end = to + (count << 2); to < end; to += 4, rows += rowBytes) {
    let first = f32x4.splat(0);
    let second = first;
    for (let at: usize = 0; at < 256; at += 32) {
      first = f32x4.add(first, f32x4.mul(v128.load(vector + at), v128.load(rows + at)));
      second = f32x4.add(second, f32x4.mul(v128.load(vector + at, 16), v128.load(rows + at, 16)));
    }
    store<f32>(to, total(f32x4.add(first, second)));
  }
}

/** Turns 64 signed bytes into floats. */
export function toFloats(from: usize, to: usize): void {
  for (let i: usize = 0; i < 64; i += 8) {
    const values = v128.load8x8_s(from + i);
    v128.store(to + (i << 2), f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(values)));
    v128.store(to + (i << 2), f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(values)), 16);
  }
}
