import { type Layer, Network } from './network.js';

/** A network's inputs, by name and in order. */
export type FeatureTable<Input> = Readonly<Record<string, (input: Input) => number>>;

/** Returns a function that writes every feature of its input to the start of `out`. */
export function featureWriter<Input>(table: FeatureTable<Input>): (input: Input, out: Float32Array) => void {
  const features = Object.values(table);
  return (input, out) => {
    for (let i = 0; i < features.length; i++) out[i] = features[i](input);
  };
}

/** Returns a function that runs dense layers on the features of its input. The array that it returns is reused. */
export function perceptron<Input>(
  table: FeatureTable<Input>,
  layers: readonly Layer[],
  weights: string,
): (input: Input) => Float32Array {
  let loaded: { network: Network; write: (input: Input, out: Float32Array) => void } | undefined;
  return (input) => {
    const { network, write } = (loaded ??= { network: new Network(layers, weights), write: featureWriter(table) });
    write(input, network.inputs[0]);
    network.run();
    return network.outputs[0];
  };
}
