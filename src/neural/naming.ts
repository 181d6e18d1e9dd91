import { sigmoid } from '../models/sigmoid.js';
import { amount, closeness } from './feature-scales.js';
import { type FeatureTable, perceptron } from './feature-table.js';
import { cosine, VOICEPRINT, WEIGHT } from './frame.js';
import { NAMING_LAYERS, NAMING_WEIGHTS } from './naming.generated.js';

/** A person who is known in advance, with the sum of some of their frames. */
export interface KnownVoice {
  readonly name: string;
  readonly sum: Float32Array;
  /** Whether the sum was estimated from a profile of the first release's encoder. */
  readonly isMigrated: boolean;
}

/** A name, and the probability that it is right. */
export interface NameMatch {
  readonly name: string;
  readonly match: number;
}

/** A speaker who was heard, as the sum of their frames, set against a known voice. */
export interface Trial {
  readonly heard: Float32Array;
  readonly known: KnownVoice;
}

/** The inputs of the naming network, which gives the log-odds that a trial's two voices are one person. */
export const NAMING_FEATURES: FeatureTable<Trial> = {
  similarity: ({ heard, known }) => closeness(cosine(heard, known.sum, VOICEPRINT)),
  heardWeight: ({ heard }) => amount(heard[WEIGHT], 60),
  knownWeight: ({ known }) => amount(known.sum[WEIGHT], 60),
  isMigrated: ({ known }) => (known.isMigrated ? 1 : 0),
};

const judgeTrial = /* @__PURE__ */ perceptron(NAMING_FEATURES, NAMING_LAYERS, NAMING_WEIGHTS);

/** The likeliest name of a speaker. Names that fit about as well lower its probability. */
export function bestMatch(heard: Float32Array, voices: readonly KnownVoice[]): NameMatch | undefined {
  const odds = new Map<string, number>();
  for (const known of voices) {
    odds.set(known.name, Math.max(odds.get(known.name) ?? 0, Math.exp(judgeTrial({ heard, known })[0])));
  }
  let best: NameMatch | undefined;
  const total = [...odds.values()].reduce((sum, value) => sum + value, 1);
  for (const [name, value] of odds) if (!best || value / total > best.match) best = { name, match: value / total };
  return best;
}

/**
 * The name of a speaker, if it is likely enough: a wrong name is worse than none. A profile names only the speaker
 * whom it fits best, so a name goes to several only if it has several profiles.
 */
export function nameOf(
  heard: Float32Array,
  others: readonly Float32Array[],
  voices: readonly KnownVoice[],
  threshold: number,
): NameMatch | undefined {
  const best = bestMatch(heard, voices);
  if (!best || best.match < threshold) return undefined;
  const isOwn = (known: KnownVoice): boolean => {
    const fit = (sum: Float32Array): number => sigmoid(judgeTrial({ heard: sum, known })[0]);
    const own = fit(heard);
    return (
      own >= threshold && !others.some((other) => fit(other) > own && bestMatch(other, voices)?.name === known.name)
    );
  };
  return voices.some((known) => known.name === best.name && isOwn(known)) ? best : undefined;
}
