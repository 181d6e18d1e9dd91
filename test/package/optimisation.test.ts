import { expect, inject, test } from 'vitest';
import { samplePath } from '../detector/helpers.js';
import { run, writeFiles } from './commands.js';

/** A function that meets new types loses its compiled code a few times. One that never settles loses it without end. */
const MOST_BAILOUTS = 10;

const script = `
  import { bic, neural, SpeakerChangeDetector, ubm, weighted } from 'speaker-change';
  import { readAudio } from 'speaker-change/node';
  const { samples, sampleRate } = await readAudio(process.argv[2]);
  for (const method of [neural(), neural({ latency: Infinity }), ubm(), weighted(), bic()]) {
    const detector = new SpeakerChangeDetector({ sampleRate, method });
    for (let round = 0; round < 20; round++) {
      for (let at = 0; at < samples.length; at += 128) detector.push(samples.subarray(at, at + 128));
    }
    detector.end();
  }`;

test('V8 deoptimises no function again and again', () => {
  const app = writeFiles(inject('app'), { 'hot.mjs': script });
  const trace = run(app, 'node', '--trace-deopt', '--no-concurrent-recompilation', 'hot.mjs', samplePath);
  const bailouts = [...trace.matchAll(/deoptimizing \S+ <JSFunction (.*?)\)>/g)].map(([, name]) => name);
  expect(bailouts).not.toEqual([]);
  const repeated = [...Map.groupBy(bailouts, (name) => name)].filter(([, { length }]) => length > MOST_BAILOUTS);
  expect(repeated.map(([name]) => name)).toEqual([]);
});
