// A convolution that works on both time steps at once, so that each weight that is loaded serves two sums.
// Weights lie as [outputs / 16][tap][pair of inputs][16 outputs][2], as they are stored.
import { activate, findQuantum, Layer, quantise } from './layer.as';

function countWeights(layer: Layer): usize {
  return layer.taps * layer.span * layer.channels * layer.outputs;
}

/** Weights of 16 bits save an instruction, but those of the large layers would push each other out of the cache. */
function isWidened(layer: Layer): bool {
  return countWeights(layer) <= 16_384;
}

export function prepareDense(layer: Layer, stored: usize): void {
  if (!isWidened(layer)) {
    layer.weights = stored;
    return;
  }
  const count = countWeights(layer);
  for (let i: usize = 0; i < count; i += 8) v128.store(layer.weights + (i << 1), v128.load8x8_s(stored + i));
}

function finish(first: v128, second: v128, to: usize, stepBytes: usize, affine: usize, unit: v128, floor: v128): void {
  const firstOutputs = inline.always(activate(first, affine, unit, floor));
  v128.store(to + stepBytes, inline.always(activate(second, affine, unit, floor)));
  v128.store(to, firstOutputs);
}

function convolve<Weight>(layer: Layer, scratch: usize): void {
  const taps = layer.taps;
  const stepBytes: usize = 2 * layer.bands * layer.channels;
  const patchBytes: usize = 2 * layer.span * layer.channels;
  const quantum = findQuantum(layer);
  const scale = f32x4.splat(1 / quantum);
  const scratchEnd = scratch + (taps + 1) * stepBytes;
  let from = layer.input;
  let to = scratch;
  do {
    v128.store(to, inline.always(quantise(from, scale)));
    from += 32;
  } while ((to += 16) < scratchEnd);
  const outputStepBytes = layer.outputStepBytes;
  let output = layer.output;
  let affine = layer.floats;
  for (let patch = scratch; patch + patchBytes <= scratch + stepBytes; patch += 2 * layer.stride * layer.channels) {
    const tapsEnd = patch + taps * stepBytes;
    let weight = layer.weights;
    for (const last = output + 4 * layer.outputs; output < last; output += 64, affine += 128) {
      let a0 = i32x4.splat(0);
      let a1 = a0;
      let a2 = a0;
      let a3 = a0;
      let b0 = a0;
      let b1 = a0;
      let b2 = a0;
      let b3 = a0;
      let tap = patch;
      do {
        let at = tap;
        const end = at + patchBytes;
        do {
          const a = v128.load32_splat(at);
          const b = v128.load32_splat(at + stepBytes);
          let w = sizeof<Weight>() == 2 ? v128.load(weight) : v128.load8x8_s(weight);
          a0 = i32x4.add(a0, i32x4.dot_i16x8_s(a, w));
          b0 = i32x4.add(b0, i32x4.dot_i16x8_s(b, w));
          w = sizeof<Weight>() == 2 ? v128.load(weight, 16) : v128.load8x8_s(weight, 8);
          a1 = i32x4.add(a1, i32x4.dot_i16x8_s(a, w));
          b1 = i32x4.add(b1, i32x4.dot_i16x8_s(b, w));
          w = sizeof<Weight>() == 2 ? v128.load(weight, 32) : v128.load8x8_s(weight, 16);
          a2 = i32x4.add(a2, i32x4.dot_i16x8_s(a, w));
          b2 = i32x4.add(b2, i32x4.dot_i16x8_s(b, w));
          w = sizeof<Weight>() == 2 ? v128.load(weight, 48) : v128.load8x8_s(weight, 24);
          a3 = i32x4.add(a3, i32x4.dot_i16x8_s(a, w));
          b3 = i32x4.add(b3, i32x4.dot_i16x8_s(b, w));
          weight += 32 * sizeof<Weight>();
          at += 4;
        } while (at < end);
      } while ((tap += stepBytes) < tapsEnd);
      const units = f32x4.splat(quantum);
      const floors = f32x4.splat(layer.floor);
      inline.always(finish(a0, b0, output, outputStepBytes, affine, units, floors));
      inline.always(finish(a1, b1, output + 16, outputStepBytes, affine + 32, units, floors));
      inline.always(finish(a2, b2, output + 32, outputStepBytes, affine + 64, units, floors));
      inline.always(finish(a3, b3, output + 48, outputStepBytes, affine + 96, units, floors));
    }
  }
}

export function convolveDense(layer: Layer, scratch: usize): void {
  if (isWidened(layer)) convolve<i16>(layer, scratch);
  else convolve<i8>(layer, scratch);
}
