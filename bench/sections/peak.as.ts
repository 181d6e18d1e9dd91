/**
 * The most that WebAssembly SIMD can do: 8 dot products a round, 64 multiply-adds in all, on registers alone.
 * One factor changes each round, so that the compiler can hoist nothing, and no product waits for another.
 */
export function multiplyAdd(rounds: i32): i32 {
  const step = i16x8.splat(rounds as i16);
  const w0 = i16x8.add(step, step);
  const w1 = i16x8.add(w0, step);
  const w2 = i16x8.add(w1, step);
  let x = step;
  let y = w1;
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let round = 0; round < rounds; round++) {
    a = i32x4.add(a, i32x4.add(i32x4.dot_i16x8_s(x, step), i32x4.dot_i16x8_s(y, step)));
    b = i32x4.add(b, i32x4.add(i32x4.dot_i16x8_s(x, w0), i32x4.dot_i16x8_s(y, w0)));
    c = i32x4.add(c, i32x4.add(i32x4.dot_i16x8_s(x, w1), i32x4.dot_i16x8_s(y, w1)));
    d = i32x4.add(d, i32x4.add(i32x4.dot_i16x8_s(x, w2), i32x4.dot_i16x8_s(y, w2)));
    x = i16x8.add(x, step);
    y = i16x8.add(y, w0);
  }
  return i32x4.extract_lane(i32x4.add(i32x4.add(a, b), i32x4.add(c, d)), 0);
}
