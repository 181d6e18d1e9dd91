// All functions work on several outputs at once, so they read and write a little past the end.
// An output's sum has the same order wherever it falls, which makes results independent of chunking.

/** The sum of each vector's lanes, in one vector. */
function sumLanes(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
  const cd = f32x4.add(v128.shuffle<f32>(c, d, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 2, 6, 3, 7));
  return f32x4.add(v128.shuffle<f64>(ab, cd, 0, 2), v128.shuffle<f64>(ab, cd, 1, 3));
}

/** Four floats, rounded to integers. Adding 1.5 * 2^52 leaves each in its float's low bits. */
function toIntegers(first: v128, second: v128): v128 {
  const magic = f64x2.splat(6755399441055744);
  return v128.shuffle<i32>(f64x2.add(first, magic), f64x2.add(second, magic), 0, 2, 4, 6);
}

/**
 * For `interpolate`: writes where the input of each output begins, and its row, in groups of four of each. Output `n`
 * lies `(phase + n * step) / period` samples into the input. All three are whole, and the sum stays under 2^50.
 */
export function locate(phase: f64, step: f64, period: f64, rows: f64, places: usize, count: usize): void {
  const half = f64x2.splat(0.5);
  const periods = f64x2.splat(period);
  const inverse = f64x2.splat(1 / period);
  const rowScale = f64x2.splat(rows / period);
  const twoSteps = f64x2.splat(2 * step);
  const fourSteps = f64x2.splat(4 * step);
  const end = places + (count << 3);
  let first = f64x2(phase, phase + step);
  do {
    const second = f64x2.add(first, twoSteps);
    // The half keeps a rounding error from crossing a whole number.
    const a = f64x2.floor(f64x2.mul(f64x2.add(first, half), inverse));
    const b = f64x2.floor(f64x2.mul(f64x2.add(second, half), inverse));
    const rowA = f64x2.mul(f64x2.sub(first, f64x2.mul(a, periods)), rowScale);
    const rowB = f64x2.mul(f64x2.sub(second, f64x2.mul(b, periods)), rowScale);
    v128.store(places, inline.always(toIntegers(a, b)));
    v128.store(places, inline.always(toIntegers(rowA, rowB)), 16);
    first = f64x2.add(first, fourSteps);
  } while ((places += 32) < end);
}

/** Any ratio: each output is the input at its place, under its row of the `taps` weights in `table`. */
export function interpolate(table: usize, taps: usize, input: usize, places: usize, output: usize, count: usize): void {
  const rowBytes = taps << 2;
  const end = output + (count << 2);
  do {
    const x0 = input + (load<usize>(places) << 2);
    const x1 = input + (load<usize>(places, 4) << 2);
    const x2 = input + (load<usize>(places, 8) << 2);
    const x3 = input + (load<usize>(places, 12) << 2);
    const h0 = table + load<usize>(places, 16) * rowBytes;
    const h1 = table + load<usize>(places, 20) * rowBytes;
    const h2 = table + load<usize>(places, 24) * rowBytes;
    const h3 = table + load<usize>(places, 28) * rowBytes;
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let at: usize = 0;
    do {
      a = f32x4.add(a, f32x4.mul(v128.load(x0 + at), v128.load(h0 + at)));
      b = f32x4.add(b, f32x4.mul(v128.load(x1 + at), v128.load(h1 + at)));
      c = f32x4.add(c, f32x4.mul(v128.load(x2 + at), v128.load(h2 + at)));
      d = f32x4.add(d, f32x4.mul(v128.load(x3 + at), v128.load(h3 + at)));
    } while ((at += 16) < rowBytes);
    v128.store(output, sumLanes(a, b, c, d));
    places += 32;
  } while ((output += 16) < end);
}

/** Copies every `stride`-th sample, times `gain`. */
export function gather(input: usize, stride: usize, gain: f32, output: usize, count: usize): void {
  const gains = f32x4.splat(gain);
  const end = output + (count << 2);
  stride <<= 2;
  do {
    let four = v128.load32_zero(input);
    four = v128.load32_lane(input + stride, four, 1);
    four = v128.load32_lane(input + 2 * stride, four, 2);
    v128.store(output, f32x4.mul(gains, v128.load32_lane(input + 3 * stride, four, 3)));
    input += 4 * stride;
  } while ((output += 16) < end);
}

/**
 * A symmetric filter: adds `Σ weights[k] · (later[n + k] + earlier[n − k])` to each output `n`. `pairs` is a multiple
 * of 4, and the weights lie `stride` apart.
 */
export function addPairs(
  weights: usize,
  stride: usize,
  pairs: usize,
  later: usize,
  earlier: usize,
  output: usize,
  count: usize,
): void {
  const end = output + (count << 2);
  stride <<= 2;
  do {
    let a = v128.load(output);
    let b = v128.load(output, 16);
    let c = v128.load(output, 32);
    let d = v128.load(output, 48);
    let first: usize = 0;
    // Pairs that lie four apart share three of their four vectors on each side, and loads are what takes the time.
    do {
      let ahead = later + 4 * first;
      let behind = earlier - 4 * first;
      let weight = weights + first * stride;
      const last = ahead + 4 * pairs;
      let p0 = v128.load(ahead);
      let p1 = v128.load(ahead, 16);
      let p2 = v128.load(ahead, 32);
      let q1 = v128.load(behind, 16);
      let q2 = v128.load(behind, 32);
      let q3 = v128.load(behind, 48);
      do {
        const w = v128.load32_splat(weight);
        const p3 = v128.load(ahead, 48);
        const q0 = v128.load(behind);
        a = f32x4.add(a, f32x4.mul(w, f32x4.add(p0, q0)));
        b = f32x4.add(b, f32x4.mul(w, f32x4.add(p1, q1)));
        c = f32x4.add(c, f32x4.mul(w, f32x4.add(p2, q2)));
        d = f32x4.add(d, f32x4.mul(w, f32x4.add(p3, q3)));
        p0 = p1;
        p1 = p2;
        p2 = p3;
        q3 = q2;
        q2 = q1;
        q1 = q0;
        behind -= 16;
        weight += 4 * stride;
      } while ((ahead += 16) < last);
    } while (++first < 4);
    v128.store(output, a);
    v128.store(output, b, 16);
    v128.store(output, c, 32);
    v128.store(output, d, 48);
    later += 64;
    earlier += 64;
  } while ((output += 64) < end);
}

/** Writes `count` samples, from `first` and `second` in turn. */
export function interleave(first: usize, second: usize, output: usize, count: usize): void {
  for (let at: usize = 0; at < count << 1; at += 16, output += 32) {
    const a = v128.load(first + at);
    const b = v128.load(second + at);
    v128.store(output, v128.shuffle<f32>(a, b, 0, 4, 1, 5));
    v128.store(output, v128.shuffle<f32>(a, b, 2, 6, 3, 7), 16);
  }
}
