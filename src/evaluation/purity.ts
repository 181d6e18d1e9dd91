import { checkNumber } from '../checks.js';
import type { Segment } from '../events.js';
import { sum } from './rates.js';
import { forEachOverlap, joinSegments, orderSegments, sharedTime } from './segments.js';

/** The parts of purity and coverage, in seconds. Counts add up across recordings. */
export interface PurityCounts {
  /** Time that each found unit shares with the true unit that it overlaps most. */
  pureSeconds: number;
  /** Time that each true unit shares with the found unit that it overlaps most. */
  coveredSeconds: number;
  /** Time that found and true units share at all. */
  sharedSeconds: number;
}

/** Missed changes lower `purity`, and false ones lower `coverage`. Each is 1 where there is nothing to measure. */
export interface PurityRates {
  purity: number;
  coverage: number;
}

function countPurity(truth: readonly Segment[], found: readonly Segment[]): PurityCounts {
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
  const pieces: Segment[] = [];
  forEachOverlap(cells, speech, (a, b) => {
    pieces.push({ start: Math.max(a.start, b.start), end: Math.min(a.end, b.end), speaker: String(pieces.length) });
  });
  return pieces.sort((a, b) => a.start - b.start);
}

/**
 * Purity and coverage of the boundaries alone, within the reference's speech. Labels of the hypothesis do not matter.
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
  return countPurity(truth, found);
}

/** Purity and coverage of the labels: how far a label holds one voice, and a voice has one label. */
export function countSpeakerPurity(reference: readonly Segment[], hypothesis: readonly Segment[]): PurityCounts {
  const truth = joinSegments(orderSegments('reference', reference), 0);
  const found = joinSegments(orderSegments('hypothesis', hypothesis), 0);
  return countPurity(truth, found);
}

/** Adds the counts of one or more recordings, and divides them. */
export function toPurityRates(counts: readonly PurityCounts[]): PurityRates {
  const shared = sum(counts, (count) => count.sharedSeconds);
  const rate = (part: keyof PurityCounts): number => (shared ? sum(counts, (count) => count[part]) / shared : 1);
  return { purity: rate('pureSeconds'), coverage: rate('coveredSeconds') };
}
