/**
 * Scores speaker changes and labels against a reference, and calibrates thresholds.
 * @module speaker-change/evaluation
 */
export { speakerActivity } from './activity.js';
export { countChanges, matchChanges, reportedChanges, trueChanges } from './changes.js';
export type { ChangeCounts, Matching, TrueChanges } from './changes.js';
export type { Interval, RegionOptions } from './regions.js';
export { countLabelErrors, type LabelCounts } from './labels.js';
export {
  addChangeCounts,
  addCounts,
  countErrors,
  evaluate,
  meanRates,
  ratesBySet,
  toChangeRates,
  toRates,
} from './rates.js';
export type { ChangeRates, Counts, EvaluationOptions, MatchOptions, Rates } from './rates.js';
export {
  countSegmentPurity,
  countSpeakerPurity,
  toPurityRates,
  type PurityCounts,
  type PurityRates,
} from './purity.js';
export { calibrateThreshold, labelTransitions, soleSpeakers, transitionCurve } from './transitions.js';
export type { Transition, TransitionPoint } from './transitions.js';
export { bestPoint, thresholdCurve, type CurveOptions, type CurvePoint, type ScoredRecording } from './curves.js';
export { calibrateSensitivity, compareMethods } from './calibration.js';
export type {
  CalibrationOptions,
  LabelledRecording,
  LabelledRecordings,
  SensitivityCalibration,
} from './calibration.js';
