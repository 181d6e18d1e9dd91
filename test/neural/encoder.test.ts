import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { EVIDENCE_LENGTH } from '../../src/decision/tracking/evidence.js';
import { ENCODER_WEIGHTS } from '../../src/models/neural/encoder.generated.js';
import { Encoder } from '../../src/models/neural/encoder.js';
import { JUDGE_WEIGHTS } from '../../src/models/neural/judge.generated.js';
import { judge } from '../../src/models/neural/judge.js';
import { cosine, dot, MASS, OVERLAP, SPEECH } from '../../src/models/neural/tick.js';
import { readAudio } from '../../src/node/index.js';
import { samplePath } from '../detector/helpers.js';

// Written by training/parity.py.
const pytorch = JSON.parse(readFileSync(new URL('fixtures/pytorch.json', import.meta.url), 'utf8'));
const samples = (await readAudio(samplePath)).samples.subarray(0, 8 * 16_000);

function encode(audio: Float32Array) {
  const ticks: Float32Array[] = [];
  const encoder = new Encoder((tick) => ticks.push(tick.slice()));
  encoder.push(audio);
  encoder.end();
  return ticks;
}

describe('the encoder', () => {
  const ticks = encode(samples);

  test('gives one tick for every 80 ms', () => expect(ticks).toHaveLength(100));

  test('agrees with PyTorch', () => {
    const spoken = pytorch.ticks.filter(({ cues }) => cues[0] > 0.1);
    expect(spoken.length).toBeGreaterThan(15);
    for (const { index, embedding } of spoken) {
      expect(cosine(ticks[index], embedding)).toBeGreaterThan(0.99999);
      expect(Math.sqrt(dot(ticks[index], ticks[index]) / dot(embedding, embedding))).toBeCloseTo(1, 2);
    }
    for (const { index, cues } of pytorch.ticks) {
      [MASS, SPEECH, OVERLAP].forEach((cue, i) => expect(ticks[index][cue]).toBeCloseTo(cues[i], 2));
    }
  });

  test('does not depend on the gain', () => {
    encode(samples.map((sample) => sample / 20)).forEach((tick, index) => {
      expect(tick[SPEECH]).toBeCloseTo(ticks[index][SPEECH], 2);
      if (tick[MASS] > 0.1) expect(cosine(tick, ticks[index])).toBeGreaterThan(0.9999);
    });
  });
});

test('the judge agrees with PyTorch', () => {
  expect(pytorch.decisions.length).toBeGreaterThan(5);
  for (const { evidence, logits } of pytorch.decisions) {
    expect(evidence).toHaveLength(EVIDENCE_LENGTH);
    const ours = judge(Float32Array.from(evidence));
    logits.forEach((logit, i) => expect(Math.abs(ours[i] - logit)).toBeLessThan(0.02));
  }
});

test('the weights take at most 900 kB gzipped', () => {
  expect(gzipSync(ENCODER_WEIGHTS + JUDGE_WEIGHTS).length).toBeLessThan(900_000);
});
