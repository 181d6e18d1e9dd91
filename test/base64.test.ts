import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { decodeBase64 } from '../src/base64.js';

const CASES = fc
  .sample(fc.uint8Array({ maxLength: 300, size: 'max' }), 100)
  .map((bytes) => ({ bytes, text: Buffer.from(bytes).toString('base64') }));

test.each([
  ['with', {}],
  ['without', { Buffer: undefined, Uint8Array: Object.assign(Uint8Array.bind(null), { fromBase64: undefined }) }],
])("decodes what Node encodes, %s the runtime's own decoder", (_name, globals) => {
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  const decoded = CASES.map(({ text }) => decodeBase64(text));
  vi.unstubAllGlobals();
  expect(decoded).toEqual(CASES.map(({ bytes }) => bytes));
});
