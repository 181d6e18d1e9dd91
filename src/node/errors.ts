import { NamedError } from '../named-error.js';

/** The input is not audio that can be read: unknown, damaged, or past a limit. The message says which. */
export class AudioFileError extends NamedError {
  protected static override readonly errorName = 'AudioFileError';
  /** For damage in mid-file, where it lies, in seconds. The audio before it is sound, and at its right times. */
  readonly time: number | undefined;

  /**
   * @param message What is wrong with the input.
   * @param options The `cause`, and the `time` of the damage in seconds.
   */
  constructor(message: string, options?: ErrorOptions & { time?: number }) {
    super(message, options);
    this.time = options?.time;
  }
}

/** Our own decoders cannot read this, but ffmpeg may. The message names what "this" is. */
export class NeedsFfmpeg extends Error {}

/** Audio after this damage cannot be placed in time, so reading stops rather than give shifted results. */
export function damagedAt(time: number, cause = 'the file does not tell how much is lost'): AudioFileError {
  const remedy = 'get a whole copy, or make one with "ffmpeg -i FILE copy.wav" and go by the times of that';
  return new AudioFileError(`the audio is damaged at ${time.toFixed(1)} s: ${cause}; ${remedy}`, { time });
}

/** The warning for a file that ends before its header says. */
export function cutShortAt(seconds: number): string {
  return `the file is cut short; only its first ${seconds.toFixed(1)} s were read`;
}

/** The warning for damage after which the file tells the time again. */
export function bridgedAt(seconds: number): string {
  return `the audio is damaged at ${seconds.toFixed(1)} s; silence stands in for what is lost, so later times are right`;
}

/** The warning for bytes at the end that hold no more audio. */
export function unreadableAfter(seconds: number): string {
  return `what follows ${seconds.toFixed(1)} s is damaged, or is not audio`;
}
