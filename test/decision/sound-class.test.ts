import { expect, test } from 'vitest';
import { classifySound, measureSound, SoundMeter } from '../../src/decision/index.js';
import { readAudio } from '../../src/node/index.js';
import { samplePath } from '../detector/helpers.js';

const { samples, sampleRate } = await readAudio(samplePath);
const speech = samples.slice(sampleRate, 4 * sampleRate);
let seed = 1;
const noise = speech.map(() => (seed = (seed * 48_271) % 2_147_483_647) / 2 ** 30 - 1);
const notes = [440, 554, 659, 880, 659, 554];
const music = speech.map((_, i) => Math.sin((2 * Math.PI * notes[Math.floor((2 * i) / sampleRate)] * i) / sampleRate));
const mix = (background: Float32Array, gain: number) => speech.map((value, i) => value + gain * background[i]);

test.each([
  ['speech', 'speech', speech],
  ['faint speech', 'speech', speech.map((value) => value / 1000)],
  ['speech over music', 'speech', mix(music, 0.03)],
  ['speech over noise', 'speech', mix(noise, 0.01)],
  ['a tune', 'music', music],
  ['hiss', 'noise', noise],
  ['silence', 'noise', new Float32Array(sampleRate)],
  ['no audio', 'noise', new Float32Array(0)],
])('%s is %s', (_, expected, audio) => {
  expect(classifySound(measureSound(audio, sampleRate))).toBe(expected);
});

test('low frames count as silence only in a long enough run, and then all of them do', () => {
  const meter = new SoundMeter({ frameSeconds: 0.02, minSilence: 0.06 });
  const silence = [1, 1, 0, 0, 1, 0, 0, 0, 0, 1].map((level) => meter.push([level, -level])[0]);
  expect(silence).toEqual([0, 0, 0, 0, 0, 0, 0, 3, 1, 0]);
});
