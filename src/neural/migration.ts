import { EMBEDDING, EMBEDDING_SIZE, VOICEPRINT } from './frame.js';
import { MIGRATION_LAYERS, MIGRATION_WEIGHTS } from './migration.generated.js';
import { Network } from './network.js';

/** The encoder that made the profiles of version 1. */
export const FIRST_ENCODER_ID = 'a0639c390a0b165a';

let network: Network | undefined;

/** Estimates both of today's embeddings of a voice from the first encoder's, with a map learned on thousands of voices. */
export function migrateEmbedding(old: readonly number[]): { embedding: number[]; voiceprint: number[] } {
  network ??= new Network(MIGRATION_LAYERS, MIGRATION_WEIGHTS);
  const length = Math.hypot(...old);
  network.inputs[0].set(old.map((value) => value / length));
  network.run();
  const [output] = network.outputs;
  const read = (first: number): number[] => Array.from(output.subarray(first, first + EMBEDDING_SIZE));
  return { embedding: read(EMBEDDING), voiceprint: read(VOICEPRINT) };
}
