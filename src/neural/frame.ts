// A frame is what the encoder says about 80 ms of audio, in one Float32Array. Its embeddings are already multiplied by
// its weight, so that the sum of some frames describes their stretch of speech, in the same layout.

export const FRAME_SECONDS = 0.08;
export const EMBEDDING_SIZE = 64;

/** The embedding that tells voices apart within a recording. It also hears the microphone and the room. */
export const EMBEDDING = 0;
/** The embedding that knows a voice in another recording. It is trained to ignore the channel. */
export const VOICEPRINT = 64;
/** How much the frame tells about a voice, from 0 to 1. */
export const WEIGHT = 128;
/** The natural logarithm of the frame's power, multiplied by its weight. */
export const LEVEL = 129;
/** The probability of speech. */
export const SPEECH = 130;
/** The probability of two voices at once. */
export const OVERLAP = 131;
/** The probability that a voice has just come in, during or just after another. */
export const ONSET = 132;
/** Two cepstra, one for each 40 ms. They come last, and are no part of a sum. */
export const CEPSTRA = 133;
export const CEPSTRUM_SIZE = 20;
export const FRAME_SIZE = CEPSTRA + 2 * CEPSTRUM_SIZE;

export type EmbeddingKind = typeof EMBEDDING | typeof VOICEPRINT;

/** The dot product of one kind of embedding in two frames, or in two sums of frames. */
export function dot(a: Float32Array, b: Float32Array, kind: EmbeddingKind = EMBEDDING): number {
  let even = 0;
  let odd = 0;
  for (let i: number = kind; i < kind + EMBEDDING_SIZE; i += 4) {
    even += a[i] * b[i] + a[i + 2] * b[i + 2];
    odd += a[i + 1] * b[i + 1] + a[i + 3] * b[i + 3];
  }
  return even + odd;
}

/** The length of an embedding. It is never quite 0, so it can divide. */
export function norm(a: Float32Array, kind: EmbeddingKind = EMBEDDING): number {
  return Math.sqrt(dot(a, a, kind) + 1e-12);
}

export function cosine(a: Float32Array, b: Float32Array, kind: EmbeddingKind = EMBEDDING): number {
  return dot(a, b, kind) / (norm(a, kind) * norm(b, kind));
}

/** Adds `values` to `sum`. */
export function accumulate(sum: Float32Array, values: Float32Array): void {
  for (let i = 0; i < values.length; i++) sum[i] += values[i];
}

/** The log-odds of one of a frame's probabilities, kept within about ±7. */
export function logOdds(probability: number): number {
  return Math.log((probability + 1e-3) / (1.001 - probability));
}

/** The mean logarithm of the power in a sum of frames. */
export function meanLevel(sum: Float32Array): number {
  return sum[LEVEL] / (sum[WEIGHT] + 1e-9);
}
