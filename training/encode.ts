// Runs the exported encoder over the simulated conversations. Usage: encode.ts WORK_FOLDER
import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import { Encoder, SPECTRA_PER_FRAME } from '../src/neural/encoder.js';
import { FRAME_SIZE } from '../src/neural/frame.js';
import { BANDS } from '../src/neural/front-end.js';
import { readLengths } from './conversation.js';

const [work] = process.argv.slice(2);
const input = openSync(`${work}/conversations.f32`, 'r');
const output = openSync(`${work}/frames.f32`, 'w');
const lengths = readLengths(work);
const longest = Math.max(...lengths);
const mels = new Float32Array(longest * SPECTRA_PER_FRAME * BANDS);
const spectra = Array.from({ length: longest * SPECTRA_PER_FRAME }, (_, i) => mels.subarray(i * BANDS, (i + 1) * BANDS));
const frames = new Float32Array(longest * FRAME_SIZE);
for (const length of lengths) {
  readSync(input, mels.subarray(0, length * SPECTRA_PER_FRAME * BANDS));
  let count = 0;
  const encoder = new Encoder((frame) => frames.set(frame, count++ * FRAME_SIZE));
  for (let i = 0; i < length; i++) encoder.pushMels(spectra.slice(i * SPECTRA_PER_FRAME, (i + 1) * SPECTRA_PER_FRAME));
  encoder.end();
  writeSync(output, frames.subarray(0, length * FRAME_SIZE));
}
closeSync(output);
