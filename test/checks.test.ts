import { expect, test } from 'vitest';
import { mfcc } from '../src/features/index.js';
import { bic, PcmDecoder, ubm } from '../src/index.js';

test.each([
  ['penalty', () => bic({ penalty: null as never })],
  ['threshold', () => ubm({ threshold: null as never })],
  ['channels', () => new PcmDecoder({ format: 'mulaw', channels: null as never })],
  ['lifter', () => mfcc([], { sampleRate: 8000, lifter: null as never })],
])('null is refused as %s, not taken for the default', (name, call) => {
  expect(call).toThrow(new TypeError(`${name} must not be null; leave it out for the default`));
});
