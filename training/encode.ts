// Runs the exported encoder over the simulated conversations. Usage: encode.ts WORK_FOLDER
import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import { Encoder, FRAMES_PER_TICK } from '../src/models/neural/encoder.js';
import { BANDS } from '../src/models/neural/front-end.js';
import { TICK_LENGTH } from '../src/models/neural/tick.js';
import { TICKS } from './conversation.js';

const [work] = process.argv.slice(2);
const input = openSync(`${work}/conversations.f32`, 'r');
const output = openSync(`${work}/ticks.f32`, 'w');
const mels = new Float32Array(TICKS * FRAMES_PER_TICK * BANDS);
const frames = Array.from({ length: TICKS * FRAMES_PER_TICK }, (_, i) => mels.subarray(i * BANDS, (i + 1) * BANDS));
const ticks = new Float32Array(TICKS * TICK_LENGTH);
while (readSync(input, mels) > 0) {
  let count = 0;
  const encoder = new Encoder((tick) => ticks.set(tick, count++ * TICK_LENGTH));
  for (let at = 0; at < frames.length; at += FRAMES_PER_TICK) encoder.pushMels(frames.slice(at, at + FRAMES_PER_TICK));
  encoder.end();
  writeSync(output, ticks);
}
closeSync(output);
