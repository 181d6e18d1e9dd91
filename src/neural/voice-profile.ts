import { checkOptions, describeValue } from '../checks.js';
import type { NamedVoice } from '../decision/tracking/labels.js';
import { ENCODER_ID } from '../models/neural/encoder.generated.js';
import { Encoder } from '../models/neural/encoder.js';
import { SAMPLE_RATE } from '../models/neural/front-end.js';
import { blend, createTick, EMBEDDING, MASS, SPEECH, TICK_SECONDS } from '../models/neural/tick.js';
import { resample } from '../signal/resampler.js';
import { checkSamples } from '../signal/samples.js';

/** A named voice, for the `voices` option of `neural`. It is plain data, and holds no audio. */
export interface VoiceProfile {
  readonly format: 'speaker-change/voice-profile';
  readonly version: 1;
  /** The weights that made it. Its embedding means nothing to others. */
  readonly model: string;
  readonly name: string;
  /** The amount of evidence behind the embedding. */
  readonly mass: number;
  readonly embedding: readonly number[];
}

export interface VoiceProfileOptions {
  /** The label that this voice gets. */
  name: string;
  sampleRate: number;
}

/** The most characters in a saved profile. */
export const MAX_PROFILE_LENGTH = 65_536;
/** The most profiles that one method takes. */
const MAX_PROFILES = 64;
const MAX_NAME_LENGTH = 200;
const MIN_SPEECH_SECONDS = 1;
const FORMAT = 'speaker-change/voice-profile';

/** Makes a profile from one person's speech. Five seconds or more work best. */
export function createVoiceProfile(samples: Float32Array, options: VoiceProfileOptions): VoiceProfile {
  checkOptions('createVoiceProfile', options, ['name', 'sampleRate']);
  const name = checkName(options.name);
  const sum = createTick();
  const encoder = new Encoder((tick) => blend(sum, 1, tick, tick[SPEECH] > 0.5 ? 1 : 0));
  encoder.push(resample(checkSamples('samples', samples), { inputRate: options.sampleRate, outputRate: SAMPLE_RATE }));
  encoder.end();
  const seconds = sum[SPEECH] * TICK_SECONDS;
  if (seconds < MIN_SPEECH_SECONDS) {
    throw new RangeError(
      `A voice profile needs ${MIN_SPEECH_SECONDS} s of speech or more, got ${seconds.toFixed(1)} s`,
    );
  }
  const embedding = Array.from(sum.subarray(0, EMBEDDING), (value) => value / sum[MASS]);
  return { format: FORMAT, version: 1, model: ENCODER_ID, name, mass: sum[MASS], embedding };
}

/** A profile as JSON text. */
export function saveVoiceProfile(profile: VoiceProfile): string {
  return `${JSON.stringify(checkVoiceProfile(profile))}\n`;
}

/** Reads what {@link saveVoiceProfile} wrote. It refuses a damaged profile, and one made for other weights. */
export function loadVoiceProfile(text: string): VoiceProfile {
  if (typeof text !== 'string') throw new TypeError(`A saved voice profile is a string, got ${describeValue(text)}`);
  if (text.length > MAX_PROFILE_LENGTH) {
    throw new RangeError(`A voice profile has at most ${MAX_PROFILE_LENGTH} characters, got ${text.length}`);
  }
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch (cause) {
    throw new TypeError('This is not a voice profile, or it is damaged: it is not valid JSON', { cause });
  }
  return checkVoiceProfile(value);
}

/** Checks the `voices` option, and puts it in the tracker's terms. */
export function toNamedVoices(voices: unknown): NamedVoice[] {
  if (!Array.isArray(voices)) throw new TypeError(`voices must be an array of profiles, got ${describeValue(voices)}`);
  if (voices.length > MAX_PROFILES) throw new RangeError(`voices takes ${MAX_PROFILES} at most, got ${voices.length}`);
  return Array.from(voices, checkVoiceProfile).map(({ name, mass, embedding }) => {
    const sum = createTick();
    sum.set(embedding);
    sum[MASS] = mass;
    return { name, sum };
  });
}

function checkVoiceProfile(value: unknown): VoiceProfile {
  const { format, version, model, name, mass, embedding } = (value ?? {}) as Record<string, unknown>;
  if (format !== FORMAT) throw new TypeError(`This is not a voice profile: its "format" must be "${FORMAT}"`);
  if (version !== 1) {
    throw new RangeError(`This release reads voice profiles of version 1, got ${describeValue(version)}: upgrade it`);
  }
  const checkedName = checkName(name);
  if (model !== ENCODER_ID) {
    throw new RangeError(
      `The profile of ${describeValue(name)} was made for other weights (${describeValue(model)}, and these are ` +
        `"${ENCODER_ID}"): make it again from the audio`,
    );
  }
  const inRange = (number: unknown): number is number => typeof number === 'number' && Math.abs(number) < 1e9;
  const whole = Array.isArray(embedding) && embedding.length === EMBEDDING && Array.from(embedding).every(inRange);
  if (!whole || !embedding.some(Boolean) || !inRange(mass) || mass <= 0) {
    throw new RangeError(`The profile of ${describeValue(name)} is damaged: make it again from the audio`);
  }
  return { format, version, model, name: checkedName, mass, embedding: [...embedding] };
}

function checkName(name: unknown): string {
  if (typeof name !== 'string') throw new TypeError(`A voice's name must be a string, got ${describeValue(name)}`);
  if (name.trim() === '' || name.length > MAX_NAME_LENGTH) {
    throw new RangeError(`A voice's name must have 1 to ${MAX_NAME_LENGTH} characters, and not only spaces`);
  }
  return name;
}
