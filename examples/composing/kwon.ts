// The system of Kwon and Narayanan for news. It gives the same events as `weighted({ preset: 'news' })`.
import type { Method } from 'speaker-change/core';
import { compareWithSegment, SegmentScanner } from 'speaker-change/decision';
import { fisherWeightedDistance } from 'speaker-change/distances';
import { createMfcc } from 'speaker-change/features';
import { scanningMethod } from 'speaker-change/methods';

const FRAMING = { sampleRate: 16_000, frameLength: 320 };
const CEPSTRUM = { bands: 48, firstCoefficient: 1, coefficients: 32, lifter: 22 };

export function kwon(sensitivity = 0.5): Method {
  return scanningMethod({
    frontEnd: { ...FRAMING, gate: { floorSeconds: 2.5, marginDb: 8, rangeDb: 28 } },
    features: createMfcc({ ...FRAMING, ...CEPSTRUM, dynamicRangeDb: 80, powerFloor: 1e-30 }),
    openScanner: (report, frameSeconds) =>
      new SegmentScanner(report, {
        frameSeconds,
        dimension: CEPSTRUM.coefficients,
        minPause: 0.14,
        minSound: 0.14,
        minSegment: 2,
        maxPause: 2,
        comparison: compareWithSegment((before, after) => fisherWeightedDistance(before, after, { steepness: 150 })),
        threshold: 995,
        sensitivity,
      }),
  });
}
