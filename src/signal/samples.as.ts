/** Whether no float's magnitude passes `limit`, and none is NaN. It overwrites the 16 floats after the last. */
export function areWithin(samples: usize, count: usize, limit: f32): bool {
  // The bits of positive floats order as integers do, with NaN above all others.
  const magnitude = i32x4.splat(0x7fffffff);
  const end = samples + (count << 2);
  let peaks = i32x4.splat(0);
  v128.store(end, peaks);
  v128.store(end, peaks, 16);
  v128.store(end, peaks, 32);
  v128.store(end, peaks, 48);
  do {
    const a = i32x4.max_s(v128.and(v128.load(samples), magnitude), v128.and(v128.load(samples, 16), magnitude));
    const b = i32x4.max_s(v128.and(v128.load(samples, 32), magnitude), v128.and(v128.load(samples, 48), magnitude));
    peaks = i32x4.max_s(peaks, i32x4.max_s(a, b));
  } while ((samples += 64) < end);
  return !v128.any_true(i32x4.gt_s(peaks, f32x4.splat(limit)));
}
