import { checkOptions } from '../checks.js';
import type { Segment } from '../events.js';
import { type ChangeCounts, countChanges, reportedChanges, trueChanges } from './changes.js';
import { countLabelErrors, type LabelCounts } from './labels.js';
import type { RegionOptions } from './regions.js';

/** What counts as a change, and as finding it. */
export interface MatchOptions {
  /** Seconds by which a report may lie outside the gap or overlap between two turns. Default 0.5. */
  tolerance?: number;
  /** A turn of fewer seconds is an aside, and makes no change. Default 1. */
  minTurn?: number;
}

/** How to score a recording. */
export interface EvaluationOptions extends MatchOptions, RegionOptions {
  /** Seconds on each side of every reference boundary that the diarization error leaves out. Default 0.25. */
  collar?: number;
}

/** All that is counted in a recording. Add counts with {@link addCounts}, and divide last with {@link toRates}. */
export interface Counts extends ChangeCounts, LabelCounts {}

/** How well changes were found. A rate is 0 where its denominator is. */
export interface ChangeRates {
  /** The share of the reports that are right. */
  precision: number;
  /** The share of the true changes that were found. */
  recall: number;
  /** The harmonic mean of precision and recall. */
  f1: number;
  /** False alarm rate, as Wu et al. define it: false / (false + true changes). */
  far: number;
  /** Missed detection rate: missed / true changes. */
  mdr: number;
}

/** How well changes and speakers were found. */
export interface Rates extends ChangeRates {
  /** Changes in the reference. */
  trueChanges: number;
  /** Reports that match no true change. */
  falseAlarms: number;
  /** Diarization error rate. */
  der: number;
  /** Seconds given to a speaker where nobody speaks. */
  extraSeconds: number;
  /** Median seconds by which a hit lies after its change's gap or overlap. */
  late: number;
}

/** `part / whole`, or 0 if there is no whole. */
export function share(part: number, whole: number): number {
  return whole ? part / whole : 0;
}

/** The sum of a value over items. */
export function sum<T>(items: readonly T[], value: (item: T) => number): number {
  return items.reduce((total, item) => total + value(item), 0);
}

function median(values: readonly number[]): number {
  const ordered = Float64Array.from(values).sort();
  return ordered.length ? (ordered[(ordered.length - 1) >> 1] + ordered[ordered.length >> 1]) / 2 : 0;
}

/**
 * Compares the labels found in one recording with its true ones.
 * @param reference The true labels.
 * @param hypothesis The labels found. For a detection, use {@link speakerActivity}, which includes its overlaps.
 * @param options What counts as a change, and what is scored.
 */
export function countErrors(
  reference: readonly Segment[],
  hypothesis: readonly Segment[],
  options: EvaluationOptions = {},
): Counts {
  checkOptions('countErrors', options, ['tolerance', 'minTurn', 'collar', 'uem', 'noScore']);
  return {
    ...countChanges(reportedChanges(hypothesis), trueChanges(reference, options.minTurn), options.tolerance, options),
    ...countLabelErrors(reference, hypothesis, options.collar, options),
  };
}

/**
 * The change counts of several recordings, as one.
 * @param counts From {@link countChanges}.
 */
export function addChangeCounts(counts: readonly ChangeCounts[]): ChangeCounts {
  return {
    hits: sum(counts, (count) => count.hits),
    falseAlarms: sum(counts, (count) => count.falseAlarms),
    trueChanges: sum(counts, (count) => count.trueChanges),
    offsets: counts.flatMap((count) => count.offsets),
  };
}

/**
 * The counts of several recordings, as one.
 * @param counts From {@link countErrors}.
 */
export function addCounts(counts: readonly Counts[]): Counts {
  return {
    ...addChangeCounts(counts),
    errorSeconds: sum(counts, (count) => count.errorSeconds),
    speechSeconds: sum(counts, (count) => count.speechSeconds),
    extraSeconds: sum(counts, (count) => count.extraSeconds),
  };
}

/** Turns the counts of changes into rates. */
export function toChangeRates({ hits, falseAlarms, trueChanges }: Omit<ChangeCounts, 'offsets'>): ChangeRates {
  return {
    precision: share(hits, hits + falseAlarms),
    recall: share(hits, trueChanges),
    f1: share(2 * hits, hits + falseAlarms + trueChanges),
    far: share(falseAlarms, falseAlarms + trueChanges),
    mdr: share(trueChanges - hits, trueChanges),
  };
}

/**
 * Turns counts into rates.
 * @param counts From {@link countErrors} or {@link addCounts}.
 */
export function toRates(counts: Counts): Rates {
  return {
    trueChanges: counts.trueChanges,
    falseAlarms: counts.falseAlarms,
    ...toChangeRates(counts),
    der: share(counts.errorSeconds, counts.speechSeconds),
    extraSeconds: counts.extraSeconds,
    late: median(counts.offsets),
  };
}

/**
 * The plain mean over the sets that hold changes, or over all if none does. The two counts are summed.
 * @param sets The rates of each set of recordings.
 */
export function meanRates(sets: readonly Rates[]): Rates {
  const withChanges = sets.filter((set) => set.trueChanges > 0);
  const rows = withChanges.length ? withChanges : sets;
  const total = (key: keyof Rates): number => sum(rows, (row) => row[key]);
  const mean = (key: keyof Rates): number => share(total(key), rows.length);
  return {
    trueChanges: total('trueChanges'),
    falseAlarms: total('falseAlarms'),
    precision: mean('precision'),
    recall: mean('recall'),
    f1: mean('f1'),
    far: mean('far'),
    mdr: mean('mdr'),
    der: mean('der'),
    extraSeconds: mean('extraSeconds'),
    late: mean('late'),
  };
}

/**
 * Rates for each named set of recordings, and their mean.
 * @param recordings Each recording's counts, with the name of its set.
 */
export function ratesBySet(recordings: Iterable<{ set: string; counts: Counts }>): {
  /** By name, in order of first appearance. */
  sets: Map<string, Rates>;
  /** Their {@link meanRates}. */
  mean: Rates;
} {
  const groups = Map.groupBy(recordings, ({ set }) => set);
  const sets = new Map([...groups].map(([set, group]) => [set, toRates(addCounts(group.map(({ counts }) => counts)))]));
  return { sets, mean: meanRates([...sets.values()]) };
}

/**
 * The rates of one recording. For several, add their {@link countErrors} first.
 *
 * @param reference The true labels.
 * @param hypothesis The labels found. For a detection, use {@link speakerActivity}, which includes its overlaps.
 * @param options What counts as a change, and what is scored.
 * @example
 * ```ts
 * import { type Detection, parseRttm } from 'speaker-change';
 * import { evaluate, speakerActivity } from 'speaker-change/evaluation';
 *
 * declare const rttm: string, detection: Detection;
 * const { f1, der } = evaluate(parseRttm(rttm), speakerActivity(detection));
 * ```
 */
export function evaluate(
  reference: readonly Segment[],
  hypothesis: readonly Segment[],
  options: EvaluationOptions = {},
): Rates {
  return toRates(countErrors(reference, hypothesis, options));
}
