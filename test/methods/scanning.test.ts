import { expect, test } from 'vitest';
import { composeBic, composeUbm, composeWeighted } from '../../scripts/papers/variants.js';
import { SpeechGate } from '../../src/decision/index.js';
import { energy } from '../../src/features/index.js';
import { bic, ubm, weighted } from '../../src/index.js';
import { scanningMethod, speechFeatures } from '../../src/methods/index.js';
import { readAudio } from '../../src/node/index.js';
import { preEmphasize, splitIntoFrames } from '../../src/signal/index.js';
import { eventsOf, only, samplePath } from '../detector/helpers.js';
import { expectClose } from '../maths.js';

const { samples, sampleRate } = await readAudio(samplePath);
const opening = samples.subarray(0, 2 * sampleRate + 17);
const frontEnd = { sampleRate, frameLength: 400, hop: 160, preEmphasis: 0.9, gate: { marginDb: 12 } };

test('the front end is pre-emphasis, frames that begin with zeros, and a speech gate', () => {
  const gate = new SpeechGate({ frameSeconds: 0.01, marginDb: 12 });
  const padded = [...new Float32Array(240), ...preEmphasize(opening, 0.9)];
  const expected = splitIntoFrames(padded, { frameLength: 400, hop: 160 }).map((frame) =>
    gate.push(energy(frame)) ? String(frame) : undefined,
  );
  expect(new Set(expected.map(Boolean)).size).toBe(2);
  expect(speechFeatures(opening, frontEnd, (frame) => frame).map((frame) => frame && String(frame))).toEqual(expected);
});

test("a scanning method gives its scanner the front end's frames, and then ends it", () => {
  const features = (frame: Float32Array) => Float64Array.of(energy(frame));
  const received: unknown[] = [];
  const scanner = { push: (frame) => received.push(frame), end: () => received.push('end') };
  eventsOf(scanningMethod({ frontEnd, features, openScanner: () => scanner }), sampleRate, [opening]);
  expect(received).toEqual([...speechFeatures(opening, frontEnd, features), 'end']);
});

test.each([
  ['ubm', ubm(), composeUbm(0.91, 0.25)],
  ['weighted', weighted(), composeWeighted(2.2, {})],
  ['bic', bic(), composeBic(0.82, 0)],
])('the default %s can be composed from the exported parts', (_name, method, composed) => {
  const [own, expected] = [composed, method].map((each) => eventsOf(each, sampleRate, [samples]));
  expect(only('segment', own)).toEqual(only('segment', expected));
  expectClose(...[own, expected].map((events) => only('score', events).map(({ time, value }) => [time, value])));
});

test.each([
  [{ frontEnd: { frameLength: 400 } }, /sampleRate/],
  [{ frontEnd: { ...frontEnd, hop: 401 } }, /hop must be from 1 to 400/],
  [{ frontEnd: { ...frontEnd, gate: { frameSeconds: 1 } } }, /gate has no option "frameSeconds"/],
  [{ features: 'mfcc' }, /features must be a function/],
  [{ openScanner: () => undefined }, /openScanner returns/],
])('a bad stage is refused before any audio: case %#', (options, message) => {
  const sound = { frontEnd, features: (frame) => frame, openScanner: () => ({ push() {}, end() {} }) };
  expect(() => scanningMethod({ ...sound, ...options })).toThrow(message);
});
