import { MAX_SAMPLE_RATE, MIN_SAMPLE_RATE } from '../detector/detector.js';
import { MAX_CHANNELS } from '../signal/pcm.js';
import { AudioFileError } from './errors.js';

/** The most audio tracks that can be told apart by number. */
export const MAX_TRACKS = 1000;

/** A longer jump in the time stamps, in seconds, is not taken for a gap. */
export const MAX_GAP = 3600;

/** Refuses audio past the limits, before any of it is decoded. */
export function checkLayout(sampleRate: number, channels: number): void {
  if (!(sampleRate >= MIN_SAMPLE_RATE && sampleRate <= MAX_SAMPLE_RATE)) {
    throw new AudioFileError(
      `the sample rate must be from ${MIN_SAMPLE_RATE} to ${MAX_SAMPLE_RATE} Hz, got ${sampleRate}`,
    );
  }
  if (!(channels >= 1 && channels <= MAX_CHANNELS)) {
    throw new AudioFileError(`the audio must have from 1 to ${MAX_CHANNELS} channels, got ${channels}`);
  }
}
