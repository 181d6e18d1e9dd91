import { join } from 'node:path';
import { inject } from 'vitest';
import { detectSpeakerChanges, type Method } from '../../src/index.js';
import { readAudio } from '../../src/node/index.js';
import { samplePath } from '../detector/helpers.js';
import { writeFiles } from './commands.js';

export const sample = await readAudio(samplePath);

/** What the source finds in the sample, in Node. */
export const detectInNode = (method?: Method) =>
  detectSpeakerChanges(sample.samples, { sampleRate: sample.sampleRate, method });

/** 16-bit WAV, the only kind that Chromium plays as its microphone. */
export function toWav(samples: Float32Array, sampleRate: number) {
  const data = Buffer.from(Int16Array.from(samples, (value) => Math.round(value * 32_767)).buffer);
  const header = Buffer.from('RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0........\x02\0\x10\0data....', 'latin1');
  header.writeUInt32LE(36 + data.length, 4);
  header.writeUInt32LE(sampleRate, 24);
  header.writeUInt32LE(2 * sampleRate, 28);
  header.writeUInt32LE(data.length, 40);
  return Buffer.concat([header, data]);
}

export function writeSampleWav() {
  return join(writeFiles(inject('app'), { 'sample.wav': toWav(sample.samples, sample.sampleRate) }), 'sample.wav');
}
