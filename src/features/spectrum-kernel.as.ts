// The steps before and after the transform. A vector holds two 64-bit floats.

/** Multiplies `count` samples by the window, and one more if `count` is odd. */
export function taper(samples: usize, window: usize, count: usize): void {
  for (let at: usize = 0; at < count << 3; at += 16) {
    v128.store(samples + at, f64x2.mul(v128.load(samples + at), v128.load(window + at)));
  }
}

/** The same from 32-bit samples, for a `count` that is a multiple of 4. */
export function taperSingles(singles: usize, window: usize, samples: usize, count: usize): void {
  const end = singles + (count << 2);
  do {
    v128.store(samples, f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(singles)), v128.load(window)));
    v128.store(samples, f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(singles, 8)), v128.load(window, 16)), 16);
    window += 32;
    samples += 32;
  } while ((singles += 16) < end);
}

function squaredHalf(real: v128, imaginary: v128): v128 {
  return f64x2.mul(f64x2.splat(0.25), f64x2.add(f64x2.mul(real, real), f64x2.mul(imaginary, imaginary)));
}

/**
 * Turns the `half` complex values, whose input was even and odd samples, into the power of `half + 1` bins.
 * `complex` has room for one more value. `cosines` and `sines` are those of `π k / half`.
 */
export function unpack(complex: usize, cosines: usize, sines: usize, power: usize, half: usize): void {
  v128.store(complex + (half << 4), v128.load(complex));
  let k: usize = 0;
  do {
    const low = complex + (k << 4);
    const high = complex + ((half - k - 1) << 4);
    const real = v128.shuffle<f64>(v128.load(low), v128.load(low, 16), 0, 2);
    const imaginary = v128.shuffle<f64>(v128.load(low), v128.load(low, 16), 1, 3);
    const mirrorReal = v128.shuffle<f64>(v128.load(high, 16), v128.load(high), 0, 2);
    const mirrorImaginary = v128.shuffle<f64>(v128.load(high, 16), v128.load(high), 1, 3);
    const evenReal = f64x2.add(real, mirrorReal);
    const evenImaginary = f64x2.sub(imaginary, mirrorImaginary);
    const oddReal = f64x2.add(imaginary, mirrorImaginary);
    const oddImaginary = f64x2.sub(mirrorReal, real);
    const cosine = v128.load(cosines + (k << 3));
    const sine = v128.load(sines + (k << 3));
    const turnedReal = f64x2.add(f64x2.mul(cosine, oddReal), f64x2.mul(sine, oddImaginary));
    const turnedImaginary = f64x2.sub(f64x2.mul(cosine, oddImaginary), f64x2.mul(sine, oddReal));
    const mirrored = squaredHalf(f64x2.sub(evenReal, turnedReal), f64x2.sub(evenImaginary, turnedImaginary));
    v128.store(
      power + (k << 3),
      squaredHalf(f64x2.add(evenReal, turnedReal), f64x2.add(evenImaginary, turnedImaginary)),
    );
    v128.store64_lane(power + ((half - k) << 3), mirrored, 0);
    v128.store64_lane(power + ((half - k - 1) << 3), mirrored, 1);
  } while ((k += 2) <= half >> 1);
}
