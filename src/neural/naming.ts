import { sigmoid } from '../models/sigmoid.js';
import { amount, closeness } from './feature-scales.js';
import { type FeatureTable, perceptron } from './feature-table.js';
import { cosine, SPEECH, VOICEPRINT, WEIGHT } from './frame.js';
import { NAMING_LAYERS, NAMING_WEIGHTS } from './naming.generated.js';
import { similarity } from './supervector.js';

/** The sum of some of a person's frames. It has a supervector if enough of their speech was counted, in wideband. */
export interface Voice {
  readonly sum: Float32Array;
  readonly supervector?: Float32Array;
}

/** A person who is known in advance. */
export interface KnownVoice extends Voice {
  readonly name: string;
  /** Whether the sum was estimated from a profile of the first release's encoder. */
  readonly isMigrated: boolean;
}

/** A name, and the probability that it is right. */
export interface NameMatch {
  readonly name: string;
  readonly match: number;
}

/** A speaker who was heard, set against a known voice. */
export interface Trial {
  readonly heard: Voice;
  readonly known: KnownVoice;
}

/** The inputs of the naming network, which gives the log-odds that a trial's two voices are one person. */
export const NAMING_FEATURES: FeatureTable<Trial> = {
  similarity: ({ heard, known }) => closeness(cosine(heard.sum, known.sum, VOICEPRINT)),
  heardWeight: ({ heard }) => amount(heard.sum[WEIGHT], 150),
  knownWeight: ({ known }) => amount(known.sum[WEIGHT], 150),
  lesserWeight: ({ heard, known }) => amount(Math.min(heard.sum[WEIGHT], known.sum[WEIGHT]), 150),
  heardClarity: ({ heard }) => (4 * heard.sum[WEIGHT]) / (heard.sum[SPEECH] + 1e-6) - 2.5,
  isMigrated: ({ known }) => (known.isMigrated ? 1 : 0),
  hasSupervectors: ({ heard, known }) => (heard.supervector && known.supervector ? 1 : 0),
  supervectorSimilarity: ({ heard: { supervector: a }, known: { supervector: b } }) =>
    a && b ? 6 * similarity(a, b) : 0,
};

const judgeTrial = /* @__PURE__ */ perceptron(NAMING_FEATURES, NAMING_LAYERS, NAMING_WEIGHTS);

/** The likeliest name of a speaker. Names that fit about as well lower its probability. */
export function bestMatch(heard: Voice, voices: readonly KnownVoice[]): NameMatch | undefined {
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
  heard: Voice,
  others: readonly Voice[],
  voices: readonly KnownVoice[],
  threshold: number,
): NameMatch | undefined {
  const best = bestMatch(heard, voices);
  if (!best || best.match < threshold) return undefined;
  const isOwn = (known: KnownVoice): boolean => {
    const fit = (voice: Voice): number => sigmoid(judgeTrial({ heard: voice, known })[0]);
    const own = fit(heard);
    return (
      own >= threshold && !others.some((other) => fit(other) > own && bestMatch(other, voices)?.name === known.name)
    );
  };
  return voices.some((known) => known.name === best.name && isOwn(known)) ? best : undefined;
}
