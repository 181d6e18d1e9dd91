/**
 * Scores speaker changes and labels against a reference, and calibrates thresholds.
 * @module evaluation
 */
export { countChanges, matchChanges, reportedChanges, trueChanges } from './changes.js';
export type { ChangeCounts, Interval, Matching, TrueChanges } from './changes.js';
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
