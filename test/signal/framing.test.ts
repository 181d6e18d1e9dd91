import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWindow, Framer, mapFrames, PreEmphasis, preEmphasize, splitIntoFrames } from '../../src/signal/index.js';
import { arbitraryChunks } from '../../src/testing/index.js';
import { expectClose, reference, speech } from '../maths.js';

test('pre-emphasis agrees with librosa', () => {
  expectClose(preEmphasize(speech.subarray(0, 32)), reference.emphasized, 1e-7);
});

test('pre-emphasis in place, in any chunks, gives the same samples', async () => {
  const emphasis = new PreEmphasis(0.9);
  await fc.assert(
    fc.property(arbitraryChunks(speech), (chunks) => {
      emphasis.reset();
      const chunked = chunks.flatMap((chunk) => [...emphasis.process(chunk, chunk)]);
      expectClose(chunked, preEmphasize(speech, 0.9), 0);
    }),
    { numRuns: 20 },
  );
});

test('frame i holds the samples from i · hop on, for any chunking, overlap or gap', async () => {
  const sizes = fc.integer({ min: 1, max: 90 });
  const audio = speech.subarray(0, 200);
  await fc.assert(
    fc.property(sizes, sizes, arbitraryChunks(audio), (frameLength, hop, chunks) => {
      const frames: Float32Array[] = [];
      const framer = new Framer({ frameLength, hop }, (frame, index) => (frames[index] = frame.slice()));
      framer.push(audio.subarray(0, 7));
      framer.reset();
      for (const chunk of chunks) framer.push(chunk);
      const count = Math.floor((audio.length - frameLength) / hop) + 1;
      const expected = Array.from({ length: count }, (_, i) => audio.slice(i * hop, i * hop + frameLength));
      expectClose(frames, expected, 0);
      expectClose(splitIntoFrames(audio, { frameLength, hop }), expected, 0);
    }),
  );
});

test('windows are periodic unless asked to be symmetric', () => {
  expectClose(createWindow('hann', 4), [0, 0.5, 1, 0.5]);
  expectClose(createWindow('hamming', 3, { symmetric: true }), [0.08, 1, 0.08]);
  expectClose(createWindow('rectangular', 2), [1, 1]);
});

test('bad arguments are named', () => {
  expect(() => preEmphasize([0, NaN])).toThrow('samples must hold finite numbers, got NaN at index 1');
  expect(() => preEmphasize([0], 2)).toThrow(/factor/);
  expect(() => mapFrames([0], { frameLength: 2.5 }, () => 0)).toThrow(/frameLength must be a whole number/);
  expect(() => splitIntoFrames([0], { frameLength: 2, step: 1 })).toThrow(/no option "step"/);
  expect(() => createWindow('hann', 4, { periodic: true })).toThrow(/no option "periodic"/);
});
