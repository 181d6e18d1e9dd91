import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadMixture, MAX_MODEL_FILE_SIZE, ModelFileError, saveMixture } from '../../src/models/index.js';
import { reference } from '../maths.js';

const mixture = reference.trained;
const text = saveMixture(mixture);
const edited = (changes: object) => JSON.stringify({ ...JSON.parse(text), ...changes });

test('a version 1 file opens', () => {
  const file = readFileSync(new URL('fixtures/mixture-v1.json', import.meta.url), 'utf8');
  expect(loadMixture(file)).toEqual({ weights: [0.25, 0.75], means: [[0], [-1.5]], variances: [[1], [0.5]] });
});

test('every number comes back, also after an editor has saved the file', () => {
  expect(loadMixture(text)).toEqual(mixture);
  expect(loadMixture(`\ufeff${JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')}`)).toEqual(mixture);
});

test.each([
  ['empty', '', /not JSON/],
  ['cut short', text.slice(0, -20), /cut short/],
  ['of another kind', 'null', /format must be "speaker-change\/mixture"/],
  ['newer', edited({ version: 2 }), /version 2; this release reads version 1/],
  ['changed in one digit', text.replace('0.3993', '0.3992'), /checksum/],
  ['without its mixture', edited({ mixture: 3 }), /damaged: mixture must be an object/],
  ['claiming a size', edited({ mixture: { ...mixture, weights: { length: 2 ** 40 } } }), /damaged/],
  ['with a variance of 0', edited({ mixture: { weights: [1], means: [[0]], variances: [[0]] } }), /each variance/],
  ['with wrong weights', edited({ mixture: { ...mixture, weights: [1, 1, 1] } }), /sum to 1/],
  ['too long', ' '.repeat(MAX_MODEL_FILE_SIZE + 1), /too large/],
  ['nested without end', '['.repeat(1e6), /too large/],
])('a file that is %s is refused', (_name, file, message) => {
  expect(() => loadMixture(file)).toThrow(message);
  expect(() => loadMixture(file)).toThrow(ModelFileError);
});

test('damage anywhere is refused, or changes nothing', async () => {
  const insertions = fc.oneof(fc.string({ maxLength: 3 }), fc.nat(9).map(String), fc.json({ maxDepth: 1 }));
  const property = fc.property(fc.nat(text.length), fc.nat(30), insertions, (at, removed, inserted) => {
    let loaded;
    try {
      loaded = loadMixture(text.slice(0, at) + inserted + text.slice(at + removed));
    } catch (error) {
      return error instanceof ModelFileError;
    }
    expect(loaded).toEqual(mixture);
  });
  await fc.assert(property, { numRuns: 2000 });
});
