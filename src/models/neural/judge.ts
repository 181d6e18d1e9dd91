import { JUDGE_LAYERS, JUDGE_WEIGHTS } from './judge.generated.js';
import { Network } from './network.js';

/**
 * Weighs the evidence about one tick, and gives logits: first who speaks (the current voice, either of two rivals,
 * or a new voice), then the others named here. The array is reused.
 */
export type Judge = (evidence: Float32Array) => Float32Array;

export const NEW_VOICE = 3;
/** That anybody speaks. */
export const SPOKEN = 4;
/** That the speaker changes within half a second. */
export const CHANGE_NEAR = 5;
/** That a change has just happened, and has not been reported yet. */
export const CHANGE_DUE = 6;

let network: Network | undefined;

export function judge(evidence: Float32Array): Float32Array {
  network ??= new Network(JUDGE_LAYERS, JUDGE_WEIGHTS);
  network.inputs[0].set(evidence);
  network.run();
  return network.outputs[0];
}
