import { checkOptions } from '../checks.js';
import { resample } from '../signal/resampler.js';
import { checkSamples } from '../signal/samples.js';
import { CepstrumLog } from './cepstrum-log.js';
import { Encoder } from './encoder.js';
import {
  accumulate,
  EMBEDDING,
  EMBEDDING_SIZE,
  FRAME_SECONDS,
  FRAME_SIZE,
  norm,
  SPEECH,
  VOICEPRINT,
  WEIGHT,
} from './frame.js';
import { SAMPLE_RATE } from './front-end.js';
import type { KnownVoice, Voice } from './naming.js';
import { FRAME_COUNT, type Piece, SUM_SIZE } from './piece.js';
import { checkName, MAX_STORED_PIECES, toProfile, type VoiceProfile } from './profile-format.js';
import { condense } from './speaker-memory.js';
import { SUPERVECTOR_ID } from './supervector.generated.js';
import { gatherStatistics, supervectorOf } from './supervector.js';

/** The options of {@link createVoiceProfile}. */
export interface VoiceProfileOptions {
  /** The label that this voice gets. */
  name: string;
  /** The rate of the samples, in Hz. */
  sampleRate: number;
}

const MIN_SPEECH_SECONDS = 1;

function profileOfVoice(name: string, { sum, supervector }: Voice): VoiceProfile {
  const mass = sum[WEIGHT];
  const mean = (first: number): number[] =>
    Array.from(sum.subarray(first, first + EMBEDDING_SIZE), (value) => value / mass);
  const values = supervector && Array.from(supervector, (value) => Number(value.toFixed(4)) + 0);
  return toProfile({
    name,
    mass,
    embedding: mean(EMBEDDING),
    voiceprint: mean(VOICEPRINT),
    ...(values && { supervector: { model: SUPERVECTOR_ID, values } }),
  });
}

/**
 * Makes a profile from one person's speech.
 * @param samples Mono audio with at least 1 s of speech. Ten seconds or more work best.
 * @param options The person's name, and the audio's rate.
 * @example
 * ```ts
 * import { createVoiceProfile, neural } from 'speaker-change';
 *
 * declare const adaSpeaking: Float32Array;
 * const method = neural({ voices: [createVoiceProfile(adaSpeaking, { name: 'Ada', sampleRate: 16_000 })] });
 * ```
 */
export function createVoiceProfile(samples: Float32Array, options: VoiceProfileOptions): VoiceProfile {
  checkOptions('createVoiceProfile', options, ['name', 'sampleRate']);
  const name = checkName(options.name);
  const sum = new Float32Array(FRAME_SIZE);
  const cepstra = new CepstrumLog();
  const encoder = new Encoder((frame) => {
    if (frame[SPEECH] > 0.5) accumulate(sum, frame);
    cepstra.push(frame);
  });
  encoder.push(resample(checkSamples('samples', samples), { inputRate: options.sampleRate, outputRate: SAMPLE_RATE }));
  encoder.end();
  const seconds = sum[SPEECH] * FRAME_SECONDS;
  if (seconds < MIN_SPEECH_SECONDS) {
    throw new RangeError(
      `A voice profile needs ${MIN_SPEECH_SECONDS} s of speech or more, got ${seconds.toFixed(1)} s`,
    );
  }
  return profileOfVoice(name, { sum, supervector: supervectorOf(gatherStatistics(cepstra, cepstra.indices())) });
}

/** The profile of a speaker whom the decoder follows, with what another decoder needs to carry on. */
export function profileOfSpeaker(name: string, voice: Voice, pieces: readonly Piece[]): VoiceProfile {
  const stored = condense(pieces, MAX_STORED_PIECES).map((piece) => [...piece.sum, piece.joiningLoss]);
  // Seven digits are all that 32-bit floats hold.
  return {
    ...profileOfVoice(name, voice),
    pieces: stored.map((values) => values.map((value) => Number(value.toPrecision(7)))),
  };
}

export function toKnownVoice({ name, mass, embedding, voiceprint, supervector, migrated }: VoiceProfile): KnownVoice {
  const sum = new Float32Array(SUM_SIZE);
  sum.set([...embedding, ...voiceprint, 1].map((value) => value * mass));
  return {
    name,
    sum,
    supervector: supervector && Float32Array.from(supervector.values),
    isMigrated: migrated === true,
  };
}

/** The pieces that a profile from `profileOfSpeaker` holds. */
export function toPieces({ pieces = [] }: VoiceProfile): Piece[] {
  return pieces.map((values) => {
    const sum = Float32Array.from(values.slice(0, SUM_SIZE));
    const times = { start: 0, end: 0, heardUntil: 0 };
    return {
      ...times,
      sum,
      norm: norm(sum),
      onset: 0,
      joiningLoss: values[SUM_SIZE],
      labelledFrames: sum[FRAME_COUNT],
    };
  });
}
