// A tick is what the encoder says about 80 ms of audio: a Float32Array that begins with a voice embedding, already
// multiplied by its mass, so that a sum of ticks is the embedding of their stretch.

export const TICK_SECONDS = 0.08;
export const EMBEDDING = 64;

/** How much the tick tells about a voice, from 0 to 1. */
export const MASS = 64;
/** The natural logarithm of the tick's power, multiplied by its mass. */
export const LEVEL = 65;
/** The probability of speech. */
export const SPEECH = 66;
/** The probability of two voices at once. */
export const OVERLAP = 67;
export const TICK_LENGTH = 68;

export function createTick(): Float32Array {
  return new Float32Array(TICK_LENGTH);
}

/** The dot product of the embeddings of two ticks, or of sums of ticks. */
export function dot(a: Float32Array, b: Float32Array): number {
  let even = 0;
  let odd = 0;
  for (let i = 0; i < EMBEDDING; i += 4) {
    even += a[i] * b[i] + a[i + 2] * b[i + 2];
    odd += a[i + 1] * b[i + 1] + a[i + 3] * b[i + 3];
  }
  return even + odd;
}

/** The length of an embedding. */
export function norm(a: Float32Array): number {
  return Math.sqrt(dot(a, a));
}

export function cosine(a: Float32Array, b: Float32Array): number {
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b) + 1e-12);
}

/** `sum = keep * sum + weight * tick`. */
export function blend(sum: Float32Array, keep: number, tick: Float32Array, weight: number): void {
  for (let i = 0; i < TICK_LENGTH; i++) sum[i] = keep * sum[i] + weight * tick[i];
}
