// Runs a method of your own on a recording: npx tsx examples/composing/method.ts [AUDIO]
import { fileURLToPath } from 'node:url';
import { detectSpeakerChanges } from 'speaker-change/core';
import { readAudio } from 'speaker-change/node';
import { bhattacharyya } from './bhattacharyya.js';

const path = process.argv[2] ?? fileURLToPath(new URL('../sample/conversation.flac', import.meta.url));
const { samples, sampleRate } = await readAudio(path);
for (const { time, score } of detectSpeakerChanges(samples, { sampleRate, method: bhattacharyya() }).changes) {
  console.log(`${time.toFixed(2)} s, confidence ${score.toFixed(2)}`);
}
