// The system of Wu, Lu, Chen and Zhang. It gives the same events as `ubm({ preset: 'paper' })`.
import { shippedBackgroundModels } from 'speaker-change/background-models';
import type { Method } from 'speaker-change/core';
import { type FrameWindow, WindowScanner } from 'speaker-change/decision';
import { d3Distance, fuseDistances } from 'speaker-change/distances';
import { createUbmFeatures, scanningMethod, UBM_FRONT_END, UBM_VARIANCE_FLOORS } from 'speaker-change/methods';
import { type ConfidenceSplit, createMixtureScorer, splitByConfidence } from 'speaker-change/models';

// A frame holds 10 line spectral pairs and their log-likelihood, then 16 MFCCs and theirs.
const COLUMNS = { lsp: [0, 10], mfcc: [11, 27] };

function d3(before: FrameWindow, after: FrameWindow, feature: 'lsp' | 'mfcc'): number {
  const [from, to] = COLUMNS[feature];
  const confidences = (window: FrameWindow): number[] => window.frames().map((frame) => frame[to]);
  const thirds = (window: FrameWindow): ConfidenceSplit =>
    splitByConfidence(window.frames(from, to), confidences(window));
  return d3Distance(thirds(before), thirds(after), { shrinkage: 0.01, varianceFloor: UBM_VARIANCE_FLOORS[feature] });
}

export function wu(sensitivity = 0.5): Method {
  const models = shippedBackgroundModels();
  const [toLsp, toMfcc] = [createUbmFeatures('lsp'), createUbmFeatures('mfcc')];
  const [scoreLsp, scoreMfcc] = [createMixtureScorer(models.lsp), createMixtureScorer(models.mfcc)];
  const distance = (a: FrameWindow, b: FrameWindow): number => fuseDistances(d3(a, b, 'lsp'), d3(a, b, 'mfcc'));
  const decision = { windowSeconds: 3, stepSeconds: 0.5, threshold: { factor: 1.8 }, rise: { factor: 1.2 } };
  return scanningMethod({
    frontEnd: UBM_FRONT_END,
    features(frame) {
      const [lsp, mfcc] = [toLsp(frame), toMfcc(frame)];
      return [...lsp, scoreLsp(lsp), ...mfcc, scoreMfcc(mfcc)];
    },
    openScanner: (report, frameSeconds) =>
      new WindowScanner(report, { ...decision, frameSeconds, dimension: 28, distance, sensitivity }),
  });
}
