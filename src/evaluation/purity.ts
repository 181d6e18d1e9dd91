import { checkNumber } from '../checks.js';
import type { Segment } from '../events.js';
import { sum } from './rates.js';
import { crop } from './regions.js';
import { joinSegments, orderSegments, sharedTime } from './segments.js';

/** The parts of purity and coverage, in seconds. Counts add up across recordings. */
export interface PurityCounts {
  /** Time that each found unit shares with the true unit that it overlaps most. */
  pureSeconds: number;
  /** Time that each true unit shares with the found unit that it overlaps most. */
  coveredSeconds: number;
  /** Time that found and true units share at all. */
  sharedSeconds: number;
  /** The length of the found units, by which `pureSeconds` is divided. */
  foundSeconds: number;
  /** The length of the true units, by which `coveredSeconds` is divided. */
  trueSeconds: number;
}

/** Missed changes lower `purity`, and false ones lower `coverage`. Each is 1 where there is nothing to measure. */
export interface PurityRates {
  /** The share of the found units that belongs to their main true unit, from 0 to 1. */
  purity: number;
  /** The share of the true units that belongs to their main found unit, from 0 to 1. */
  coverage: number;
}

function countPurity(
  truth: readonly Segment[],
  found: readonly Segment[],
): Omit<PurityCounts, 'foundSeconds' | 'trueSeconds'> {
  const [byFound, byTruth] = [sharedTime(found, truth), sharedTime(truth, found)];
  const largest = (row: Map<string, number>): number => [...row.values()].reduce((a, b) => Math.max(a, b));
  return {
    pureSeconds: sum(byFound, largest),
    coveredSeconds: sum(byTruth, largest),
    sharedSeconds: sum(byTruth, (row) => sum([...row.values()], Number)),
  };
}

/** The pieces of `speech` between successive boundaries of `segments`, each with a label of its own. */
function partition(segments: readonly Segment[], speech: readonly Segment[]): Segment[] {
  const edges = [...new Set(segments.flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  const cells = edges.slice(1).map((end, index) => ({ start: edges[index], end, speaker: '' }));
  return crop(cells, speech).map((piece, index) => ({ ...piece, speaker: String(index) }));
}

/**
 * Purity and coverage of the boundaries alone, within the reference's speech. Labels of the hypothesis do not matter.
 * @param reference The true labels.
 * @param hypothesis The segments found.
 * @param maxGap One speaker's reference segments that are less than this many seconds apart are one.
 */
export function countSegmentPurity(
  reference: readonly Segment[],
  hypothesis: readonly Segment[],
  maxGap = 0.5,
): PurityCounts {
  const touching = Number.MIN_VALUE;
  const gap = Math.max(touching, checkNumber('maxGap', maxGap, 0, Infinity));
  const turns = joinSegments(orderSegments('reference', reference), gap);
  const speech = joinSegments(
    turns.map((turn) => ({ ...turn, speaker: '' })),
    touching,
  );
  const truth = partition(turns, speech);
  const found = partition(orderSegments('hypothesis', hypothesis), speech);
  const counts = countPurity(truth, found);
  return { ...counts, foundSeconds: counts.sharedSeconds, trueSeconds: counts.sharedSeconds };
}

/**
 * Purity and coverage of the labels: how far a label holds one voice, and a voice has one label. Missed speech lowers
 * coverage, and a label where nobody speaks lowers purity.
 *
 * @param reference The true labels.
 * @param hypothesis The labels found.
 * @example
 * ```ts
 * import type { Segment } from 'speaker-change';
 * import { countSpeakerPurity, toPurityRates } from 'speaker-change/evaluation';
 *
 * declare const reference: Segment[], found: Segment[];
 * const { purity, coverage } = toPurityRates([countSpeakerPurity(reference, found)]);
 * ```
 */
export function countSpeakerPurity(reference: readonly Segment[], hypothesis: readonly Segment[]): PurityCounts {
  const truth = joinSegments(orderSegments('reference', reference), 0);
  const found = joinSegments(orderSegments('hypothesis', hypothesis), 0);
  const length = ({ start, end }: Segment): number => end - start;
  return { ...countPurity(truth, found), foundSeconds: sum(found, length), trueSeconds: sum(truth, length) };
}

/**
 * Adds the counts of one or more recordings, and divides them.
 * @param counts From {@link countSpeakerPurity}, or from {@link countSegmentPurity}.
 */
export function toPurityRates(counts: readonly PurityCounts[]): PurityRates {
  const total = (key: keyof PurityCounts): number => sum(counts, (count) => count[key]);
  const rate = (part: number, whole: number): number => (whole ? part / whole : 1);
  return {
    purity: rate(total('pureSeconds'), total('foundSeconds')),
    coverage: rate(total('coveredSeconds'), total('trueSeconds')),
  };
}
