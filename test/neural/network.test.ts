import { expect, test } from 'vitest';
import { createRandom } from '../../src/models/random.js';
import { type Layer, Network } from '../../src/neural/network.js';

const dense = (channels: number, outputs: number, relu: boolean): Layer =>
  ({ kind: 'convolution', taps: 1, bands: 1, channels, span: 1, stride: 1, outputs, relu }) as const;

/** A layer's stored bytes, with scales of 1 and biases of 0. */
function store({ channels, outputs }: Layer, weight: (input: number, output: number) => number) {
  const weights = Int8Array.from({ length: channels * outputs }, (_, at) => {
    const [group, pair] = [Math.floor(at / (16 * channels)), (at >> 5) % (channels / 2)];
    return weight(2 * pair + (at & 1), 16 * group + ((at >> 1) & 15));
  });
  const floats = Float32Array.from({ length: 2 * outputs }, (_, at) => (at & 4 ? 0 : 1));
  return Buffer.concat([Buffer.from(weights.buffer), Buffer.from(floats.buffer)]);
}

// The first layer copies its input. With a ReLU, the second then skips zeros if it is large enough.
test.each([
  [32, 16, true],
  [128, 16, true],
  [160, 48, true],
  [512, 64, true],
  [512, 64, false],
])('%d inputs and %d outputs, after a ReLU or not (%s), give the exact sums', (channels, outputs, relu) => {
  const random = createRandom(channels);
  const layers = [dense(channels, channels, relu), dense(channels, outputs, false)];
  const extreme = (output: number) => (output & 1 ? 127 : -127);
  const matrix = Array.from({ length: channels }, () =>
    Array.from({ length: outputs }, (_, output) =>
      output % 8 < 2 ? extreme(output) : Math.round(254 * random() - 127),
    ),
  );
  const stored = [store(layers[0], (i, o) => Number(i === o)), store(layers[1], (i, o) => matrix[i][o])];
  const network = new Network(layers, Buffer.concat(stored).toString('base64'));
  const steps = [
    () => 0,
    () => 32_767,
    (_: number, i: number) => (i === channels - 1 ? 7 : 0),
    () => (random() < 0.5 ? 0 : Math.floor(32_767 * random())),
  ];
  for (const fill of steps) {
    const [first, second] = network.inputs;
    first.set(first.map(fill));
    // The largest value makes one unit of the 16 bits worth 1.
    second.fill(0).fill(32_767, 5, 6);
    const expected = [first, second].map((input) =>
      Float32Array.from(matrix[0], (_, output) => input.reduce((sum, value, i) => sum + value * matrix[i][output], 0)),
    );
    network.run();
    expect(network.outputs).toEqual(expected);
  }
});
