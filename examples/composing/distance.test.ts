// Property tests of a distance and a method of your own: npx tsx examples/composing/distance.test.ts
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkDistance, checkMethod } from 'speaker-change/testing';
import { bhattacharyya } from './bhattacharyya.js';
import { bhattacharyyaDistance } from './distance.js';

test('the distance is symmetric, 0 on equal input, and never negative', () => {
  checkDistance(bhattacharyyaDistance, { laws: ['symmetric', 'zeroOnEqual', 'nonNegative'] });
});

test('the order of the frames does not matter', () => {
  checkDistance(bhattacharyyaDistance, { laws: ['orderInvariant'] });
});

test('neither another microphone, which adds a constant to every cepstrum, nor a lifter changes it', () => {
  checkDistance(bhattacharyyaDistance, { laws: ['translationInvariant', 'scaleInvariant'], dimension: 19 });
});

test('it ignores covariances, so it cannot claim that a rotation leaves it alone', () => {
  assert.throws(() => checkDistance(bhattacharyyaDistance, { laws: ['rotationInvariant'] }), /every frame rotated/);
});

test("the method keeps the detector's contract", () => {
  checkMethod(bhattacharyya());
});
