import { expect, test } from 'vitest';
import { checkNumber } from '../src/checks.js';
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

test.each([
  [0, 1, 'from 0 to 1'],
  [0, Infinity, 'a number of 0 or more'],
  [0, Number.MAX_VALUE, 'a finite number of 0 or more'],
  [Number.MIN_VALUE, Number.MAX_VALUE, 'a finite number above 0'],
  [-Number.MAX_VALUE, Number.MAX_VALUE, 'a finite number'],
])('the range from %d to %d is told as "%s"', (min, max, words) => {
  expect(() => checkNumber('x', NaN, min, max)).toThrow(new RangeError(`x must be ${words}, got NaN`));
});
