// The default `ubm`, `weighted` and `bic`, and each of them with one setting taken away.
import { bic, type Method, ubm, weighted, type WeightedOptions } from '../../src/index.js';
import { compareWithSegment, compareWithTurn, SegmentScanner } from '../../src/decision/index.js';
import { type FrameWindow, type TurnComparisonOptions, TurnScanner } from '../../src/decision/index.js';
import { bicPenalty, deltaBic, mahalanobisDistance, SupervectorComparer } from '../../src/distances/index.js';
import { createMfcc } from '../../src/features/index.js';
import { shippedBackgroundModels } from '../../src/methods/background-models.js';
import * as parts from '../../src/methods/index.js';
import { resolveWeighted } from '../../src/methods/weighted-settings.js';

/** A method at any threshold. */
export type Variant = (threshold: number) => Method;

export interface Family {
  /** The default threshold, and the factor from one threshold that is tried to the next. */
  threshold: number;
  step: number;
  default: Variant;
  /** By the name of the setting that each lacks. */
  without: Record<string, Variant>;
}

/** `ubm()` at a `lengthExponent` of 0.25. */
export function composeUbm(threshold: number, lengthExponent: number): Method {
  const models = shippedBackgroundModels();
  const [lsp, mfcc] = [new SupervectorComparer(models.lsp), new SupervectorComparer(models.mfcc)];
  const [toLsp, toMfcc] = [parts.createUbmFeatures('lsp'), parts.createUbmFeatures('mfcc')];
  const aligned = new Float32Array(lsp.alignedLength + mfcc.alignedLength);
  const distance = (a: FrameWindow, b: FrameWindow): number =>
    ((lsp.distance(a, b) + mfcc.distance(a, b, lsp.alignedLength)) / 2) *
    ((0.025 * a.count * b.count) / (a.count + b.count)) ** lengthExponent;
  const settings = { dimension: aligned.length, distance, threshold, beforeSeconds: 8, pauseBoost: 1.35 };
  return parts.scanningMethod({
    frontEnd: parts.UBM_FRONT_END,
    features: (frame) => mfcc.align(toMfcc(frame), lsp.align(toLsp(frame), aligned), lsp.alignedLength),
    openScanner: (report, frameSeconds) => new TurnScanner(report, { ...settings, frameSeconds }),
  });
}

/** `bic()` at a `firstCoefficient` of 0. */
export function composeBic(threshold: number, firstCoefficient: number): Method {
  const options = { penalty: 0, shrinkage: 0.1, varianceFloor: parts.UBM_VARIANCE_FLOORS.mfcc };
  const distance = (a: FrameWindow, b: FrameWindow): number =>
    deltaBic(a.frames(), b.frames(), options) / bicPenalty(13, a.count + b.count);
  const settings = { dimension: 13, distance, threshold, afterSeconds: 3, pauseBoost: 1.6 };
  return parts.scanningMethod({
    frontEnd: parts.UBM_FRONT_END,
    features: parts.createUbmCepstrum(firstCoefficient, 13),
    openScanner: (report, frameSeconds) => new TurnScanner(report, { ...settings, frameSeconds }),
  });
}

/**
 * `weighted()` with other options for its comparison, or with that of the paper.
 * @param stages The options from which the front end and the cepstrum are taken.
 */
export function composeWeighted(
  threshold: number,
  turn: Partial<TurnComparisonOptions> | 'segment',
  stages: WeightedOptions = {},
): Method {
  const { frontEnd, cepstrum, scanner } = resolveWeighted(stages);
  const settings = { ...resolveWeighted({ threshold }).scanner, dimension: scanner.dimension };
  return parts.scanningMethod({
    frontEnd,
    features: createMfcc(cepstrum),
    openScanner(report, frameSeconds) {
      const comparison =
        turn === 'segment'
          ? compareWithSegment(mahalanobisDistance)
          : compareWithTurn(mahalanobisDistance, { ...turn, frameSeconds });
      return new SegmentScanner(report, { ...settings, comparison });
    },
  });
}

export const FAMILIES: Record<string, Family> = {
  ubm: {
    threshold: 0.91,
    step: 1.025,
    default: (threshold) => ubm({ threshold }),
    without: {
      'turns in place of sliding windows': (threshold) => ubm({ threshold, windows: 'abutting' }),
      'a long past: 8 s, not 2': (threshold) => ubm({ threshold, beforeSeconds: 2 }),
      'pause boost': (threshold) => ubm({ threshold, pauseBoost: 1 }),
      'length factor': (threshold) => composeUbm(threshold, 0),
      'LSP beside MFCC': (threshold) => ubm({ threshold, features: 'mfcc' }),
      'MFCC beside LSP': (threshold) => ubm({ threshold, features: 'lsp' }),
    },
  },
  weighted: {
    threshold: 2.2,
    step: 1.15,
    default: (threshold) => weighted({ threshold }),
    without: {
      'Mahalanobis in place of the weighted distance': (threshold) =>
        weighted({ threshold, distance: 'weighted', lifter: 22 }),
      'the turn in place of the last segment, with all three factors': (threshold) =>
        composeWeighted(threshold, 'segment'),
      'length factor': (threshold) => composeWeighted(threshold, { lengthExponent: 0 }),
      'pause factor': (threshold) => composeWeighted(threshold, { pauseExponent: 0 }),
      'return factor': (threshold) => composeWeighted(threshold, { returnExponent: 0 }),
      'a turn weighs 6 s at most': (threshold) => composeWeighted(threshold, { turnSeconds: Infinity }),
      'the smaller cepstrum at 8 kHz': (threshold) => composeWeighted(threshold, {}, { preset: 'news' }),
      'segments from 0.8 s, not 0.5': (threshold) => weighted({ threshold, minSegment: 0.5 }),
      'segments from 0.8 s, not 2': (threshold) => weighted({ threshold, minSegment: 2 }),
    },
  },
  bic: {
    threshold: 0.82,
    step: 1.05,
    default: (penalty) => bic({ penalty }),
    without: {
      'pause boost': (penalty) => bic({ penalty, pauseBoost: 1 }),
      c0: (penalty) => composeBic(penalty, 1),
      shrinkage: (penalty) => bic({ penalty, shrinkage: 0 }),
      'a long past: 10 s, not 3': (penalty) => bic({ penalty, beforeSeconds: 3 }),
      '3 s of new speech, not 2': (penalty) => bic({ penalty, afterSeconds: 2 }),
    },
  },
};
