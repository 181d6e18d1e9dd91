// Runs an encoder over simulated scenes, and writes its frames. Usage: encode.ts FOLDER ENCODER_MODULE OUTPUT_NAME
import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { SPECTRA_PER_FRAME } from '../src/neural/encoder.js';
import { BANDS } from '../src/neural/front-end.js';
import { readLengths } from './conversation.js';

const [folder, encoderModule, outputName] = process.argv.slice(2);
const { Encoder }: typeof import('../src/neural/encoder.js') = await import(pathToFileURL(resolve(encoderModule)).href);
const input = openSync(`${folder}/mels.f32`, 'r');
const output = openSync(`${folder}/${outputName}`, 'w');
const lengths = readLengths(folder);
const spectraCount = Math.max(...lengths) * SPECTRA_PER_FRAME;
const mels = new Float32Array(spectraCount * BANDS);
const spectra = Array.from({ length: spectraCount }, (_, i) => mels.subarray(i * BANDS, (i + 1) * BANDS));
// A frame has fewer values than the spectra behind it.
const frames = new Float32Array(mels.length);
for (const length of lengths) {
  readSync(input, mels.subarray(0, length * SPECTRA_PER_FRAME * BANDS));
  let filled = 0;
  const encoder = new Encoder((frame) => {
    frames.set(frame, filled);
    filled += frame.length;
  });
  for (let i = 0; i < length; i++) encoder.pushMels(spectra.slice(i * SPECTRA_PER_FRAME, (i + 1) * SPECTRA_PER_FRAME));
  encoder.end();
  writeSync(output, frames.subarray(0, filled));
}
closeSync(output);
