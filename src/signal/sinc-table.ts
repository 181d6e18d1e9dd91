/** A sinc under a Kaiser window. */
export interface SincShape {
  /** The half-width of the window, in zeros of the sinc. */
  readonly lobes: number;
  readonly beta: number;
}

/** The weights of a low-pass filter, for outputs from one input sample to the next. */
export interface SincTable {
  /** `rows + 1` rows of `taps`. Row `r` is for an output that lies `r / rows` past tap `taps / 2 − 1`. */
  readonly weights: Float32Array;
  /** A multiple of 4. */
  readonly taps: number;
}

/** @param stretch Input samples from one zero of the sinc to the next. */
export function createSincTable(shape: SincShape, stretch: number, rows: number): SincTable {
  const taps = 4 * Math.ceil((shape.lobes * stretch) / 2);
  const weights = new Float32Array((rows + 1) * taps);
  const exact = new Float64Array(taps);
  for (let row = 0; row <= rows; row++) {
    const centre = taps / 2 - 1 + row / rows;
    let sum = 0;
    for (let tap = 0; tap < taps; tap++) sum += exact[tap] = windowedSinc((tap - centre) / stretch, shape);
    for (let tap = 0; tap < taps; tap++) weights[row * taps + tap] = exact[tap] / sum;
  }
  return { weights, taps };
}

function windowedSinc(x: number, { lobes, beta }: SincShape): number {
  if (Math.abs(x) >= lobes) return 0;
  const sinc = x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x);
  return sinc * besselI0(beta * Math.sqrt(1 - (x / lobes) ** 2));
}

function besselI0(x: number): number {
  let sum = 1;
  for (let k = 1, term = 1; term > 1e-9; k++) sum += term *= (x * x) / (4 * k * k);
  return sum;
}
