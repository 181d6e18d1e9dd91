/** A network's inputs, by name and in order. */
export type FeatureTable<Input> = Readonly<Record<string, (input: Input) => number>>;

/** Returns a function that writes every feature of its input into `out`, from `offset` on. */
export function featureWriter<Input>(table: FeatureTable<Input>): (input: Input, out: Float32Array, offset?: number) => void {
  const features = Object.values(table);
  return (input, out, offset = 0) => {
    for (let i = 0; i < features.length; i++) out[offset + i] = features[i](input);
  };
}
