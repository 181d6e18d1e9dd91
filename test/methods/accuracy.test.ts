// The floors under docs/accuracy.md.
import { readdirSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { countErrors, ratesBySet } from '../../src/evaluation/index.js';
import { bic, detectSpeakerChanges, neural, ubm, weighted } from '../../src/index.js';
import { readAudio, readLabels } from '../../src/node/index.js';
import { hasShared, sharedDir } from '../shared.js';

describe.skipIf(!hasShared)('on the labelled recordings', () => {
  const recordings = [];
  beforeAll(async () => {
    for (const name of readdirSync(`${sharedDir}/eval`, { recursive: true, encoding: 'utf8' })) {
      if (!/\.(flac|opus)$/.test(name)) continue;
      const path = `${sharedDir}/eval/${name}`;
      const reference = await readLabels(path.replace(/\.\w+$/, '.rttm'));
      recordings.push({ set: name.split(/[\\/]/)[0], reference, ...(await readAudio(path)) });
    }
  });
  const score = (method) =>
    ratesBySet(
      recordings.map(({ set, reference, samples, sampleRate }) => ({
        set,
        counts: countErrors(reference, detectSpeakerChanges(samples, { sampleRate, method }).segments),
      })),
    );

  test.each([
    ['neural at 1 s', neural({ latency: 1 }), 0.78],
    ['neural at 2 s', neural(), 0.78],
    ['ubm', ubm(), 0.68],
    ['weighted', weighted(), 0.66],
    ['bic', bic(), 0.64],
  ])('%s finds the changes, on time', (_name, method, floor) => {
    const { mean } = score(method);
    expect(mean.f1).toBeGreaterThanOrEqual(floor);
    expect(mean.late).toBeLessThanOrEqual(0.15);
  });

  test('the file mode finds changes and voices, and few in a monologue or in music', () => {
    const { mean, sets } = score(neural({ latency: Infinity }));
    expect(mean.f1).toBeGreaterThanOrEqual(0.82);
    expect(mean.der).toBeLessThanOrEqual(0.16);
    expect(sets.get('broadcast').f1).toBeGreaterThanOrEqual(0.72);
    expect(sets.get('monologue').falseAlarms).toBeLessThanOrEqual(10);
    expect(sets.get('nospeech').falseAlarms).toBe(0);
    expect(sets.get('nospeech').extraSeconds).toBeLessThan(2);
  });
});
