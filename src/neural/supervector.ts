// A supervector says how a voice makes each kind of sound, apart from its average spectrum. A microphone adds a constant
// to every cepstrum, so it drops out, where the voiceprint has only learned to discount it.
import type { CepstrumLog } from './cepstrum-log.js';
import { CEPSTRUM_SIZE } from './frame.js';
import { NUISANCE_DIRECTIONS, NUISANCE_UNIT, SOUND_CLASSES, USUAL_SHIFTS } from './supervector.generated.js';
import { CepstralMoments, CLASS_COUNT, SoundClasses, VoiceStatistics } from './voice-statistics.js';

export const SUPERVECTOR_SIZE = CLASS_COUNT * CEPSTRUM_SIZE;
/** The most frames that describe one voice, about two minutes of speech. More add little. */
export const MOST_FRAMES = 1200;

let loaded: { classes: SoundClasses; directions: Int8Array } | undefined;

function load(): NonNullable<typeof loaded> {
  return (loaded ??= {
    classes: new SoundClasses(SOUND_CLASSES),
    directions: new Int8Array(Uint8Array.fromBase64(NUISANCE_DIRECTIONS).buffer),
  });
}

/** The cosine of two supervectors, which have unit length. */
export function similarity(a: Float32Array, b: Float32Array): number {
  let product = 0;
  for (let i = 0; i < a.length; i++) product += a[i] * b[i];
  return product;
}

function scaleToUnitLength(vector: Float32Array): Float32Array {
  const scale = 1 / Math.sqrt(similarity(vector, vector) + 1e-12);
  for (let i = 0; i < vector.length; i++) vector[i] *= scale;
  return vector;
}

/** Statistics that have counted nothing yet. */
export function createStatistics(classes: SoundClasses = load().classes): VoiceStatistics {
  return new VoiceStatistics(classes, new CepstralMoments());
}

/** The statistics of the clear ones among some frames of one voice. Of very many, it takes an even sample. */
export function gatherStatistics(log: CepstrumLog, frames: Iterable<number>, classes?: SoundClasses): VoiceStatistics {
  const clear = Array.from(frames).filter((index) => log.has(index));
  const count = Math.min(clear.length, MOST_FRAMES);
  const statistics = createStatistics(classes);
  for (const counter of [statistics.moments, statistics]) {
    for (let taken = 0; taken < count; taken++) log.addTo(clear[Math.floor((taken * clear.length) / count)], counter);
  }
  return statistics;
}

/**
 * The supervector of a voice, if it has said enough in wideband. The directions in which rooms, noise and the words move
 * it are shrunk, and so are those that many voices share.
 */
export function supervectorOf(statistics: VoiceStatistics): Float32Array | undefined {
  const vector = statistics.shifts();
  if (!vector) return undefined;
  scaleToUnitLength(vector);
  for (let i = 0; i < SUPERVECTOR_SIZE; i++) vector[i] -= USUAL_SHIFTS[i];
  const { directions } = load();
  for (let at = 0; at < directions.length; at += SUPERVECTOR_SIZE) {
    let share = 0;
    for (let i = 0; i < SUPERVECTOR_SIZE; i++) share += vector[i] * directions[at + i];
    share *= NUISANCE_UNIT ** 2;
    for (let i = 0; i < SUPERVECTOR_SIZE; i++) vector[i] -= share * directions[at + i];
  }
  return scaleToUnitLength(vector);
}
