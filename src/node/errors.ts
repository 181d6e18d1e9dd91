import { NamedError } from '../named-error.js';

/** The input is not audio that can be read: unknown, damaged, or past a limit. The message says which. */
export class AudioFileError extends NamedError {
  protected static override readonly errorName = 'AudioFileError';
}

/** Our own decoders cannot read this, but ffmpeg may. The message names what "this" is. */
export class NeedsFfmpeg extends Error {}

/** Audio after damage cannot be placed in time, so reading stops rather than give shifted results. */
export function damagedAt(seconds: number): AudioFileError {
  return new AudioFileError(`the audio is damaged at ${seconds.toFixed(1)} s`);
}

/** The warning for a file that ends before its header says. */
export function cutShortAt(seconds: number): string {
  return `the file is cut short; only its first ${seconds.toFixed(1)} s were read`;
}
