import { describeValue } from '../checks.js';
import type { VoiceProfile } from '../events.js';
import { ENCODER_ID } from './encoder.generated.js';
import { EMBEDDING_SIZE, OVERLAP, SPEECH, WEIGHT } from './frame.js';
import { FIRST_ENCODER_ID, migrateEmbedding } from './migration.js';
import { FRAME_COUNT, FRAME_NORMS, PIECE_COUNT, PIECE_NORMS, SUM_SIZE } from './piece.js';
import { SUPERVECTOR_ID } from './supervector.generated.js';
import { SUPERVECTOR_SIZE } from './supervector.js';

export type { VoiceProfile } from '../events.js';

/** The most characters in a saved profile. */
export const MAX_PROFILE_LENGTH = 65_536;
/** The most profiles that one method takes. */
export const MAX_PROFILES = 128;
const MAX_NAME_LENGTH = 200;
/** A stored piece is its sum, then the fit that was lost in joining its parts. */
const PIECE_SIZE = SUM_SIZE + 1;
export const MAX_STORED_PIECES = 8;
const FORMAT = 'speaker-change/voice-profile';

/** A profile of this release, from its contents. */
export function toProfile(contents: Omit<VoiceProfile, 'format' | 'version' | 'model'>): VoiceProfile {
  return { format: FORMAT, version: 2, model: ENCODER_ID, ...contents };
}

/**
 * A profile as JSON text.
 * @param profile From {@link createVoiceProfile}, or from a detector's `voices()`.
 */
export function saveVoiceProfile(profile: VoiceProfile): string {
  return `${JSON.stringify(checkVoiceProfile(profile))}\n`;
}

/**
 * Reads a profile that this or an earlier release saved. It refuses a damaged one.
 * @param text What {@link saveVoiceProfile} returned.
 */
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

export function checkVoiceProfiles(voices: unknown): VoiceProfile[] {
  if (!Array.isArray(voices)) throw new TypeError(`voices must be an array of profiles, got ${describeValue(voices)}`);
  if (voices.length > MAX_PROFILES) throw new RangeError(`voices takes ${MAX_PROFILES} at most, got ${voices.length}`);
  return Array.from(voices, checkVoiceProfile);
}

export function checkName(name: unknown): string {
  if (typeof name !== 'string') throw new TypeError(`A voice's name must be a string, got ${describeValue(name)}`);
  if (name.trim() === '' || name.length > MAX_NAME_LENGTH) {
    throw new RangeError(`A voice's name must have 1 to ${MAX_NAME_LENGTH} characters, and not only spaces`);
  }
  return name;
}

const inRange = (value: unknown): value is number => typeof value === 'number' && Math.abs(value) < 1e9;
const isVector = (value: unknown, size: number): value is number[] =>
  Array.isArray(value) && value.length === size && Array.from(value).every(inRange) && value.some(Boolean);

const isSupervector = (value: unknown): boolean =>
  isVector(value, SUPERVECTOR_SIZE) && Math.abs(Math.hypot(...value) - 1) < 0.01;

/** What the decoder divides by, or takes a logarithm of, must be above 0, and a probability must be one. */
function isPiece(value: unknown): value is number[] {
  if (!isVector(value, PIECE_SIZE)) return false;
  const isMean = (field: number): boolean => value[field] >= 0 && value[field] <= value[FRAME_COUNT] * 1.0005;
  const isAmount = (field: number): boolean => value[field] > 0;
  const amounts = [WEIGHT, FRAME_COUNT, FRAME_NORMS, PIECE_COUNT, PIECE_NORMS];
  return amounts.every(isAmount) && [SPEECH, OVERLAP].every(isMean) && value[SUM_SIZE] >= 0;
}

const arePieces = (value: unknown): value is number[][] =>
  Array.isArray(value) && value.length > 0 && value.length <= MAX_STORED_PIECES && Array.from(value).every(isPiece);

/** A checked copy of a profile, in the current version. */
function checkVoiceProfile(value: unknown): VoiceProfile {
  const fields = (value ?? {}) as Record<string, unknown>;
  const { format, version, model, mass, embedding, voiceprint, pieces, migrated } = fields;
  const supervector = fields.supervector as VoiceProfile['supervector'];
  if (format !== FORMAT) throw new TypeError(`This is not a voice profile: its "format" must be "${FORMAT}"`);
  if (version !== 1 && version !== 2) {
    throw new RangeError(
      `This release reads voice profiles of versions 1 and 2, got ${describeValue(version)}: upgrade it`,
    );
  }
  const name = checkName(fields.name);
  const refuse = (fault: string): never => {
    throw new RangeError(`The profile of ${describeValue(name)} ${fault}: make it again from the audio`);
  };
  if (model !== (version === 1 ? FIRST_ENCODER_ID : ENCODER_ID))
    refuse(`was made for other weights (${describeValue(model)})`);
  if (!isVector(embedding, EMBEDDING_SIZE) || !inRange(mass) || mass <= 0) return refuse('is damaged');
  if (version === 1) return toProfile({ name, mass, ...migrateEmbedding(embedding), migrated: true });
  if (!isVector(voiceprint, EMBEDDING_SIZE) || (migrated !== undefined && migrated !== true))
    return refuse('is damaged');
  if (pieces !== undefined && !arePieces(pieces)) return refuse('is damaged');
  if (supervector !== undefined) {
    if (!isSupervector(supervector?.values)) refuse('is damaged');
    if (supervector.model !== SUPERVECTOR_ID)
      refuse(`was made for other weights (${describeValue(supervector.model)})`);
  }
  return toProfile({
    name,
    mass,
    embedding: [...embedding],
    voiceprint: [...voiceprint],
    ...(supervector && { supervector: { model: SUPERVECTOR_ID, values: [...supervector.values] } }),
    ...(pieces && { pieces: pieces.map((piece) => [...piece]) }),
    ...(migrated && { migrated }),
  });
}
