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
