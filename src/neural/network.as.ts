// Runs a network on two time steps in one call, from a plan that holds a `Layer` every 64 bytes.
import { convolveDense, prepareDense } from './dense-convolution.as';
import { Kind, Layer } from './layer.as';
import { convolveSparse, prepareSparse, SHUFFLES_BYTES, suitsSparse } from './sparse-convolution.as';

const LAYER_BYTES: usize = 64;

/** Enters a layer in the plan, and lays out its `stored` weights at `weights`. A filter has none, so give it 0. */
export function addLayer(
  entry: usize,
  input: usize,
  taps: usize,
  bands: usize,
  channels: usize,
  span: usize,
  stride: usize,
  output: usize,
  outputStepBytes: usize,
  outputs: usize,
  relu: bool,
  shortcut: usize,
  floats: usize,
  weights: usize,
  stored: usize,
  followsRelu: bool,
  scratch: usize,
): void {
  const layer = changetype<Layer>(entry);
  layer.input = input;
  layer.taps = taps;
  layer.bands = bands;
  layer.channels = channels;
  layer.span = span;
  layer.stride = stride;
  layer.output = output;
  layer.outputStepBytes = outputStepBytes;
  layer.outputs = outputs;
  layer.floor = relu ? 0 : -Infinity;
  layer.shortcut = shortcut;
  layer.floats = floats;
  layer.weights = weights;
  layer.kind = !stored ? Kind.Filter : followsRelu && suitsSparse(layer) ? Kind.Sparse : Kind.Dense;
  if (layer.kind === Kind.Sparse) prepareSparse(layer, stored, scratch);
  if (layer.kind === Kind.Dense) prepareDense(layer, stored);
}

/** A filter in time on each channel. Its weights lie as [tap][channel]. */
function filter(layer: Layer): void {
  const input = layer.input;
  const weights = layer.floats;
  const stepBytes: usize = 4 * layer.channels;
  const end = layer.taps * stepBytes;
  for (let channel: usize = 0; channel < stepBytes; channel += 32) {
    let a0 = f32x4.splat(0);
    let a1 = a0;
    let b0 = a0;
    let b1 = a0;
    for (let at = channel; at < end; at += stepBytes) {
      const w0 = v128.load(weights + at);
      const w1 = v128.load(weights + at, 16);
      a0 = f32x4.add(a0, f32x4.mul(w0, v128.load(input + at)));
      a1 = f32x4.add(a1, f32x4.mul(w1, v128.load(input + at, 16)));
      b0 = f32x4.add(b0, f32x4.mul(w0, v128.load(input + at + stepBytes)));
      b1 = f32x4.add(b1, f32x4.mul(w1, v128.load(input + at + stepBytes, 16)));
    }
    const to = layer.output + channel;
    v128.store(to, a0);
    v128.store(to, a1, 16);
    v128.store(to + stepBytes, b0);
    v128.store(to + stepBytes, b1, 16);
  }
}

function add(from: usize, to: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(to + at, f32x4.add(v128.load(to + at), v128.load(from + at)));
  }
}

export function runLayers(plan: usize, count: usize, scratch: usize): void {
  for (; count > 0; count--, plan += LAYER_BYTES) {
    const layer = changetype<Layer>(plan);
    if (layer.kind === Kind.Filter) filter(layer);
    else if (layer.kind === Kind.Sparse) convolveSparse(layer, scratch);
    else convolveDense(layer, scratch + SHUFFLES_BYTES);
    if (layer.shortcut) add(layer.shortcut, layer.output, 2 * layer.outputStepBytes);
  }
}
