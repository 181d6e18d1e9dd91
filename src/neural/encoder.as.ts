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

/** Writes the sum of `count` 64-bit floats after the last. `count` is a multiple of 4. */
export function appendSum(values: usize, count: usize): void {
  const end = values + (count << 3);
  let first = f64x2.splat(0);
  let second = first;
  do {
    first = f64x2.add(first, v128.load(values));
    second = f64x2.add(second, v128.load(values, 16));
  } while ((values += 32) < end);
  const sums = f64x2.add(first, second);
  store<f64>(end, f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1));
}

/** For each of an even `count` of bands, writes `(power + silence) * scale + floor` and `level`, 16 bytes apart. */
export function enterBands(
  powers: usize,
  count: usize,
  silence: f64,
  scale: f64,
  floor: f64,
  level: f32,
  to: usize,
): void {
  const end = powers + (count << 3);
  const levels = f32x4.splat(level);
  do {
    const shares = f64x2.mul(f64x2.add(v128.load(powers), f64x2.splat(silence)), f64x2.splat(scale));
    const pairs = v128.shuffle<f32>(f32x4.demote_f64x2_zero(f64x2.add(shares, f64x2.splat(floor))), levels, 0, 4, 1, 5);
    v128.store64_lane(to, pairs, 0);
    v128.store64_lane(to + 16, pairs, 1);
    to += 32;
  } while ((powers += 16) < end);
}
