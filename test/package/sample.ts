import { join } from 'node:path';
import { expect, inject } from 'vitest';
import { detectSpeakerChanges, type Method } from '../../src/index.js';
import { readAudio } from '../../src/node/index.js';
import { samplePath } from '../detector/helpers.js';
import { wav } from '../node/audio-files.js';
import { writeFiles } from './commands.js';

export const sample = await readAudio(samplePath);

/** What the source finds in the sample, in Node. */
export const detectInNode = (method?: Method) =>
  detectSpeakerChanges(sample.samples, { sampleRate: sample.sampleRate, method });

/** Engines may round `Math`'s functions differently. */
export const nearly = (json: string) =>
  JSON.parse(json, (_key, value) => (typeof value === 'number' ? expect.closeTo(value, 3) : value));

/** 16-bit WAV, the only kind that Chromium plays as its microphone. */
export const sampleWav = wav([sample.samples], sample.sampleRate);

export function writeSampleWav() {
  return join(writeFiles(inject('app'), { 'sample.wav': sampleWav }), 'sample.wav');
}
