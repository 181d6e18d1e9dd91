// A method of your own, around a distance of your own.
import type { Method } from 'speaker-change/core';
import { TurnScanner } from 'speaker-change/decision';
import { createMfcc } from 'speaker-change/features';
import { scanningMethod } from 'speaker-change/methods';
import { bhattacharyyaDistance } from './distance.js';

const FRAMING = { sampleRate: 16_000, frameLength: 400 };
const COEFFICIENTS = 19;

export function bhattacharyya(sensitivity = 0.5): Method {
  return scanningMethod({
    frontEnd: { ...FRAMING, hop: 320 },
    features: createMfcc({ ...FRAMING, firstCoefficient: 1, coefficients: COEFFICIENTS }),
    openScanner: (report, frameSeconds) =>
      new TurnScanner(report, {
        frameSeconds,
        dimension: COEFFICIENTS,
        // A distance between few frames is large by chance, so it counts for less.
        distance: (before, after) =>
          bhattacharyyaDistance(before.frames(), after.frames()) / (1 / before.count + 1 / after.count),
        threshold: 70,
        sensitivity,
      }),
  });
}
