// What the two kinds of convolution share. Their sums are taken on 16-bit integers, which SIMD multiplies twice as fast
// as floats. At most 512 products go into a sum, or it could overflow.

export enum Kind {
  Filter,
  Dense,
  Sparse,
}

/** A layer, as network.ts describes it, and where its parts lie. */
@unmanaged
export class Layer {
  kind!: Kind;
  /** The past steps that the layer needs, then two new ones. A step is `bands` rows of `channels` floats. */
  input!: usize;
  taps!: usize;
  /** With the padding on both sides. */
  bands!: usize;
  channels!: usize;
  span!: usize;
  stride!: usize;
  output!: usize;
  outputStepBytes!: usize;
  outputs!: usize;
  /** The least output: 0 after a ReLU. */
  floor!: f32;
  weights!: usize;
  /** A filter's weights, or a convolution's scales and biases as [position][outputs / 4][scale, bias][4]. */
  floats!: usize;
  /** Two steps to add to the output, or 0. */
  shortcut!: usize;
}

/** What one unit is worth when the layer's input is scaled to fill 16 bits. */
export function findQuantum(layer: Layer): f32 {
  let peaks = f32x4.splat(1e-6);
  // The bits of positive floats order as integers do, and their maximum is the faster instruction.
  const magnitude = i32x4.splat(0x7fffffff);
  const end = layer.input + 4 * (layer.taps + 1) * layer.bands * layer.channels;
  let at = layer.input;
  do {
    peaks = i32x4.max_s(peaks, i32x4.max_s(v128.and(v128.load(at), magnitude), v128.and(v128.load(at, 16), magnitude)));
  } while ((at += 32) < end);
  peaks = i32x4.max_s(peaks, v128.shuffle<f32>(peaks, peaks, 2, 3, 0, 1));
  return max(f32x4.extract_lane(peaks, 0), f32x4.extract_lane(peaks, 1)) / 32767;
}

/** Eight floats, scaled and rounded to 16 bits. */
export function quantise(from: usize, scale: v128): v128 {
  // Adding 1.5 * 2^23 rounds a float and leaves the integer in its low bits.
  const magic = f32x4.splat(12582912);
  const low = i32x4.sub(f32x4.add(f32x4.mul(v128.load(from), scale), magic), magic);
  const high = i32x4.sub(f32x4.add(f32x4.mul(v128.load(from, 16), scale), magic), magic);
  return i16x8.narrow_i32x4_s(low, high);
}

/** Turns four sums into outputs. */
export function activate(sums: v128, affine: usize, quantum: v128, floor: v128): v128 {
  const scale = f32x4.mul(v128.load(affine), quantum);
  return f32x4.pmax(floor, f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(sums), scale), v128.load(affine, 16)));
}
