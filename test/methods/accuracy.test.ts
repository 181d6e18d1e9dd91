// The floors under docs/accuracy.md.
import { readdirSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { countErrors, ratesBySet } from '../../src/evaluation/index.js';
import { bic, detectSpeakerChanges, ubm, weighted } from '../../src/index.js';
import { readAudio, readLabels } from '../../src/node/index.js';
import { hasShared, sharedDir } from '../shared.js';

const REAL_SETS = ['broadcast', 'calls', 'conversation', 'meetings'];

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
      recordings
        .filter(({ set }) => REAL_SETS.includes(set))
        .map(({ set, reference, samples, sampleRate }) => ({
          set,
          counts: countErrors(reference, detectSpeakerChanges(samples, { sampleRate, method }).segments),
        })),
    );

  test.each([
    ['ubm', ubm(), 0.58],
    ['weighted', weighted(), 0.56],
    ['bic', bic(), 0.56],
  ])('%s finds the changes, on time', (_name, method, floor) => {
    const { mean } = score(method);
    expect(mean.f1).toBeGreaterThanOrEqual(floor);
    expect(mean.late).toBeLessThanOrEqual(0.15);
  });
});
