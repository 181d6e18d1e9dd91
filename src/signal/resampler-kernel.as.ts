// Both functions work on several outputs at once, so they read and write a little past the end.
// An output's sum has the same order wherever it falls, which makes results independent of chunking.

/** The sum of each vector's lanes, in one vector. */
function sumLanes(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
  const cd = f32x4.add(v128.shuffle<f32>(c, d, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 2, 6, 3, 7));
  return f32x4.add(v128.shuffle<f32>(ab, cd, 0, 1, 4, 5), v128.shuffle<f32>(ab, cd, 2, 3, 6, 7));
}

/**
 * Any ratio. Output `n` lies `(phase + n * step) / period` samples into the input, and takes the nearest of the
 * `rows + 1` rows of `taps` weights in `table`.
 */
export function interpolate(
  table: usize,
  input: usize,
  output: usize,
  count: i32,
  taps: i32,
  rows: i32,
  phase: f64,
  step: f64,
  period: f64,
): void {
  const rowBytes = usize(taps) << 2;
  const rowScale = f64(rows) / period;
  const cycle = i64(period);
  const stride = usize(i64(step) / cycle) << 2;
  const rest = i64(step) % cycle;
  let fraction = i64(phase);
  for (let n = 0; n < count; n += 4) {
    let x0: usize = 0,
      x1: usize = 0,
      x2: usize = 0,
      x3: usize = 0;
    let h0: usize = 0,
      h1: usize = 0,
      h2: usize = 0,
      h3: usize = 0;
    for (let lane = 0; lane < 4; lane++) {
      x0 = x1;
      x1 = x2;
      x2 = x3;
      x3 = input;
      h0 = h1;
      h1 = h2;
      h2 = h3;
      h3 = table + usize(i32(f64(fraction) * rowScale + 0.5)) * rowBytes;
      fraction += rest;
      const carries = fraction >= cycle;
      fraction -= select<i64>(cycle, 0, carries);
      input += stride + (usize(carries) << 2);
    }
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at: usize = 0; at < rowBytes; at += 16) {
      a = f32x4.add(a, f32x4.mul(v128.load(x0 + at), v128.load(h0 + at)));
      b = f32x4.add(b, f32x4.mul(v128.load(x1 + at), v128.load(h1 + at)));
      c = f32x4.add(c, f32x4.mul(v128.load(x2 + at), v128.load(h2 + at)));
      d = f32x4.add(d, f32x4.mul(v128.load(x3 + at), v128.load(h3 + at)));
    }
    v128.store(output + (usize(n) << 2), sumLanes(a, b, c, d));
  }
}

/**
 * A whole `factor`, at a third of the multiplications: the filter is symmetric, and zero at every `factor`-th tap.
 * The input is first dealt into `factor` planes, so that neighbouring outputs read neighbouring values.
 */
export function decimate(
  table: usize,
  input: usize,
  output: usize,
  planes: usize,
  count: i32,
  taps: i32,
  factor: i32,
): void {
  const lobes = taps / 2 / factor;
  const planeBytes = usize((count + 2 * lobes + 3) & ~3) << 2;
  const stride = usize(factor) << 2;
  for (let plane = 0; plane < factor; plane++) {
    // Starting one sample early puts the filter's centre in plane 0.
    let from = input + (usize(plane) << 2) - 4;
    const first = planes + usize(plane) * planeBytes;
    for (let to = first; to < first + planeBytes; to += 16) {
      let four = v128.load32_zero(from);
      four = v128.load32_lane(from + stride, four, 1);
      four = v128.load32_lane(from + 2 * stride, four, 2);
      v128.store(to, v128.load32_lane(from + 3 * stride, four, 3));
      from += 4 * stride;
    }
  }
  const centre = table + (usize(taps / 2 - 1) << 2);
  for (let n = 0; n < count; n += 16) {
    const middle = planes + (usize(n + lobes) << 2);
    let weight = v128.load32_splat(centre);
    let a = f32x4.mul(weight, v128.load(middle));
    let b = f32x4.mul(weight, v128.load(middle, 16));
    let c = f32x4.mul(weight, v128.load(middle, 32));
    let d = f32x4.mul(weight, v128.load(middle, 48));
    for (let plane = 1; plane < factor; plane++) {
      let later = middle + usize(plane) * planeBytes;
      let earlier = middle + usize(factor - plane) * planeBytes - 4;
      for (let tap = centre + (usize(plane) << 2); tap <= 2 * centre - table; tap += stride) {
        weight = v128.load32_splat(tap);
        a = f32x4.add(a, f32x4.mul(weight, f32x4.add(v128.load(later), v128.load(earlier))));
        b = f32x4.add(b, f32x4.mul(weight, f32x4.add(v128.load(later, 16), v128.load(earlier, 16))));
        c = f32x4.add(c, f32x4.mul(weight, f32x4.add(v128.load(later, 32), v128.load(earlier, 32))));
        d = f32x4.add(d, f32x4.mul(weight, f32x4.add(v128.load(later, 48), v128.load(earlier, 48))));
        later += 4;
        earlier -= 4;
      }
    }
    const to = output + (usize(n) << 2);
    v128.store(to, a);
    v128.store(to, b, 16);
    v128.store(to, c, 32);
    v128.store(to, d, 48);
  }
}
