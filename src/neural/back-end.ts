import { BACK_END_LAYERS, BACK_END_WEIGHTS } from './back-end.generated.js';
import { EMBEDDING, EMBEDDING_SIZE, norm, VOICEPRINT } from './frame.js';
import { Network } from './network.js';

let network: Network | undefined;

function writeDirections(sum: Float32Array, input: Float32Array): void {
  const embeddingScale = 1 / norm(sum, EMBEDDING);
  const voiceprintScale = 1 / norm(sum, VOICEPRINT);
  for (let i = 0; i < EMBEDDING_SIZE; i++) {
    input[EMBEDDING + i] = embeddingScale * sum[EMBEDDING + i];
    input[VOICEPRINT + i] = voiceprintScale * sum[VOICEPRINT + i];
  }
}

/**
 * How alike the voices in two sums of frames are, as a cosine. The back end maps both embeddings of each sum to a space
 * in which a change of mood counts for less than it does in either.
 */
export function backEndCosine(a: Float32Array, b: Float32Array): number {
  network ??= new Network(BACK_END_LAYERS, BACK_END_WEIGHTS);
  // A run has two steps, which dense layers keep apart.
  writeDirections(a, network.inputs[0]);
  writeDirections(b, network.inputs[1]);
  network.run();
  const first = network.outputs[0];
  const second = network.outputs[1];
  let product = 0;
  let firstSquares = 1e-12;
  let secondSquares = 1e-12;
  for (let i = 0; i < first.length; i++) {
    product += first[i] * second[i];
    firstSquares += first[i] * first[i];
    secondSquares += second[i] * second[i];
  }
  return product / Math.sqrt(firstSquares * secondSquares);
}
