import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { ACTIVITY_LAYERS, ACTIVITY_WEIGHTS } from '../../src/neural/activity.generated.js';
import { BACK_END_LAYERS, BACK_END_WEIGHTS } from '../../src/neural/back-end.generated.js';
import { ENCODER_WEIGHTS } from '../../src/neural/encoder.generated.js';
import { Encoder } from '../../src/neural/encoder.js';
import { cosine, EMBEDDING, norm, ONSET, OVERLAP, SPEECH, VOICEPRINT, WEIGHT } from '../../src/neural/frame.js';
import { MERGE_LAYERS, MERGE_WEIGHTS } from '../../src/neural/merge.generated.js';
import { MIGRATION_LAYERS, MIGRATION_WEIGHTS } from '../../src/neural/migration.generated.js';
import { NAMING_LAYERS, NAMING_WEIGHTS } from '../../src/neural/naming.generated.js';
import { Network } from '../../src/neural/network.js';
import * as supervector from '../../src/neural/supervector.generated.js';
import { SWITCH_LAYERS, SWITCH_WEIGHTS } from '../../src/neural/switch.generated.js';
import { readAudio } from '../../src/node/index.js';
import { samplePath } from '../detector/helpers.js';

// Written by training/parity.py.
const pytorch = JSON.parse(readFileSync(new URL('fixtures/pytorch.json', import.meta.url), 'utf8'));
const samples = (await readAudio(samplePath)).samples.subarray(0, 8 * 16_000);
const NETWORKS = [
  ['back-end', BACK_END_LAYERS, BACK_END_WEIGHTS],
  ['merge', MERGE_LAYERS, MERGE_WEIGHTS],
  ['activity', ACTIVITY_LAYERS, ACTIVITY_WEIGHTS],
  ['switch', SWITCH_LAYERS, SWITCH_WEIGHTS],
  ['migration', MIGRATION_LAYERS, MIGRATION_WEIGHTS],
  ['naming', NAMING_LAYERS, NAMING_WEIGHTS],
] as const;

function encode(audio: Float32Array) {
  const frames: Float32Array[] = [];
  const encoder = new Encoder((frame) => frames.push(frame.slice()));
  encoder.push(audio);
  encoder.end();
  return frames;
}

describe('the encoder', () => {
  const frames = encode(samples);

  test('gives one frame for every 80 ms', () => expect(frames).toHaveLength(100));

  test('agrees with PyTorch', () => {
    const spoken = pytorch.frames.filter(({ cues }) => cues[0] > 0.1);
    expect(spoken.length).toBeGreaterThan(10);
    for (const { index, embeddings } of spoken) {
      for (const kind of [EMBEDDING, VOICEPRINT] as const) {
        expect(cosine(frames[index], embeddings, kind)).toBeGreaterThan(0.9999);
        expect(norm(frames[index], kind) / norm(embeddings, kind)).toBeCloseTo(1, 2);
      }
    }
    for (const { index, cues } of pytorch.frames) {
      [WEIGHT, SPEECH, OVERLAP, ONSET].forEach((cue, i) => expect(frames[index][cue]).toBeCloseTo(cues[i], 2));
    }
  });

  test('does not depend on the gain', () => {
    encode(samples.map((sample) => sample / 20)).forEach((frame, index) => {
      expect(frame[SPEECH]).toBeCloseTo(frames[index][SPEECH], 2);
      if (frame[WEIGHT] > 0.1) expect(cosine(frame, frames[index])).toBeGreaterThan(0.9999);
    });
  });

  test.each([
    ['a stray sample', 1, 1e6],
    ['a bang', 3000, 50],
  ])('has wholly forgotten %s after 1.5 s', (_name, length, size) => {
    const disturbed = samples.map(
      (sample, i) => sample + (i >= 16_000 && i < 16_000 + length ? size * Math.cos(i * i) : 0),
    );
    const after = Math.ceil((1 + length / 16_000 + 1.5) / 0.08);
    expect(encode(disturbed).slice(after)).toEqual(frames.slice(after));
  });
});

test.each(NETWORKS)('the %s network agrees with PyTorch', (name, layers, weights) => {
  const network = new Network(layers, weights);
  expect(pytorch.networks[name].length).toBeGreaterThan(5);
  for (const { inputs, outputs } of pytorch.networks[name]) {
    expect(inputs).toHaveLength(network.inputs[0].length);
    network.inputs[0].set(inputs);
    network.run();
    outputs.forEach((output, i) => expect(Math.abs(network.outputs[0][i] - output)).toBeLessThan(0.02));
  }
});

test('the weights take at most 900 kB gzipped', () => {
  const all = JSON.stringify([ENCODER_WEIGHTS, NETWORKS, { ...supervector }]);
  expect(gzipSync(all).length).toBeLessThan(900_000);
});
