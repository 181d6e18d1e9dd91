/**
 * Writes one weighted sum of `power` for each band, in 64-bit floats. For each band, `spans` holds its first bin and its
 * number of weights, which is even, as 32-bit integers.
 */
export function sumBands(spans: usize, weights: usize, power: usize, out: usize, bands: usize): void {
  for (let band: usize = 0; band < bands << 3; band += 8) {
    let bin = power + (load<usize>(spans + band) << 3);
    const end = bin + (load<usize>(spans + band, 4) << 3);
    let sums = f64x2.splat(0);
    for (; bin < end; bin += 16, weights += 16) sums = f64x2.add(sums, f64x2.mul(v128.load(weights), v128.load(bin)));
    store<f64>(out + band, f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1));
  }
}
