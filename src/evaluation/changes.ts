import { checkNumber } from '../checks.js';
import type { Segment } from '../events.js';
import { type Interval, liesWithin, type RegionOptions, scoredRegions } from './regions.js';
import { firstIndex, joinSegments, orderSegments } from './segments.js';

/** Where labels say that the speaker changes. */
export interface TrueChanges {
  /** For each change, the gap or overlap between the two turns. */
  changes: Interval[];
  /** Instants at which an aside ("mm-hm") begins, or speech resumes after it. A report there counts for nothing. */
  asides: number[];
}

/** How reported changes compare with the true ones. Counts add up across recordings. */
export interface ChangeCounts {
  /** Reports that match a true change. */
  hits: number;
  /** Reports that match none. */
  falseAlarms: number;
  /** Changes in the reference. */
  trueChanges: number;
  /** For each hit, the seconds by which it lies after the end of its change's gap or overlap. */
  offsets: number[];
}

/** One speaker's segments closer than this many seconds are one turn. */
const TURN_GAP = 0.5;

/** How far the turns up to some index reach, and how far those by others than the furthest speaker do. */
interface Reach {
  end: number;
  speaker?: string;
  othersEnd: number;
}

function reachOf(turns: readonly Segment[]): Reach[] {
  let reach: Reach = { end: -Infinity, othersEnd: -Infinity };
  return turns.map(({ end, speaker }) => {
    if (speaker === reach.speaker) reach = { ...reach, end: Math.max(reach.end, end) };
    else if (end > reach.end) reach = { end, speaker, othersEnd: reach.end };
    else reach = { ...reach, othersEnd: Math.max(reach.othersEnd, end) };
    return reach;
  });
}

/** When speech resumes after an aside, or `undefined` if only its own speaker is heard around it. */
function resumptionAfter(aside: Segment, turns: readonly Segment[], reaches: readonly Reach[]): number | undefined {
  const earlier = firstIndex(turns, ({ start }) => start >= aside.start);
  const before = earlier > 0 ? Math.min(aside.start, reaches[earlier - 1].end) : aside.start;
  const outlasting = turns.at(firstIndex(reaches, ({ end }) => end > aside.end));
  const after = Math.max(aside.end, outlasting?.start ?? 0);
  const reach = reaches[firstIndex(turns, ({ start }) => start > after) - 1];
  return (reach.speaker === aside.speaker ? reach.othersEnd : reach.end) >= before ? after : undefined;
}

/**
 * The changes in reference labels. A turn shorter than `minTurn` seconds, or wholly inside another speaker's turn, is an
 * aside. A change lies between two successive other turns by different speakers.
 *
 * @param reference The true labels.
 * @param minTurn In seconds.
 */
export function trueChanges(reference: readonly Segment[], minTurn = 1): TrueChanges {
  checkNumber('minTurn', minTurn, 0, Infinity);
  const turns = joinSegments(orderSegments('reference', reference), TURN_GAP);
  const reaches = reachOf(turns);
  const found: TrueChanges = { changes: [], asides: [] };
  let previous: Segment | undefined;
  for (const turn of turns) {
    const other = previous?.speaker === turn.speaker ? undefined : previous;
    if (turn.end - turn.start < minTurn || (other && turn.end <= other.end)) {
      const resumption = resumptionAfter(turn, turns, reaches);
      if (resumption !== undefined) found.asides.push(turn.start, resumption);
      continue;
    }
    if (other) found.changes.push({ start: Math.min(other.end, turn.start), end: Math.max(other.end, turn.start) });
    previous = turn;
  }
  return found;
}

/**
 * The start of each segment whose label differs from the one before, in seconds. A segment that lies wholly inside
 * another, as an overlap does, is passed over.
 * @param hypothesis The segments found.
 */
export function reportedChanges(hypothesis: readonly Segment[]): number[] {
  const times: number[] = [];
  let holder: Segment | undefined;
  for (const segment of orderSegments('hypothesis', hypothesis)) {
    if (holder && segment.end <= holder.end) continue;
    if (holder && holder.speaker !== segment.speaker) times.push(segment.start);
    holder = segment;
  }
  return times;
}

/** The outcome of {@link matchChanges}. */
export interface Matching {
  /** The pairs that were made. */
  hits: {
    /** The reported time, in seconds. */
    time: number;
    /** The interval that took it. */
    change: Interval;
  }[];
  /** Times that no interval took. */
  unmatched: number[];
}

/**
 * Matches times with intervals one to one, so that as many intervals as possible get a time.
 * @param times The reported changes, in seconds.
 * @param intervals The true changes.
 * @param tolerance Seconds by which a time may lie outside its interval.
 */
export function matchChanges(times: readonly number[], intervals: readonly Interval[], tolerance = 0.5): Matching {
  checkNumber('tolerance', tolerance, 0, Infinity);
  const ordered = [...times].sort((a, b) => a - b);
  // A taken time points on to a later one, so that runs of taken times are crossed at once.
  const next = Uint32Array.from({ length: ordered.length + 1 }, (_, index) => index);
  const hits: Matching['hits'] = [];
  for (const change of [...intervals].sort((a, b) => a.end - b.end)) {
    let index = firstIndex(ordered, (time) => time >= change.start - tolerance);
    while (next[index] !== index) index = next[index] = next[next[index]];
    if (index < ordered.length && ordered[index] <= change.end + tolerance) {
      hits.push({ time: ordered[index], change });
      next[index] = index + 1;
    }
  }
  return { hits, unmatched: ordered.filter((_, index) => next[index] === index) };
}

/**
 * Counts right and false reports among change times. A true change counts only if all of it is scored, and a report
 * that belongs to one that does not count, or lies where nothing is scored, is neither right nor false.
 *
 * @param times The reported changes, in seconds.
 * @param truth What {@link trueChanges} finds in the reference.
 * @param tolerance Seconds by which a report may lie outside a true change.
 * @param regions Which parts of the recording are scored.
 * @example
 * ```ts
 * import type { Segment } from 'speaker-change';
 * import { countChanges, toChangeRates, trueChanges } from 'speaker-change/evaluation';
 *
 * declare const reference: Segment[];
 * const { f1 } = toChangeRates(countChanges([4.5, 9.1], trueChanges(reference)));
 * ```
 */
export function countChanges(
  times: readonly number[],
  truth: TrueChanges,
  tolerance = 0.5,
  regions: RegionOptions = {},
): ChangeCounts {
  const scored = scoredRegions(regions);
  const changes = truth.changes.filter((change) => liesWithin(scored, change));
  const { hits, unmatched } = matchChanges(times, changes, tolerance);
  const neutral = [
    ...truth.asides.map((time) => ({ start: time, end: time })),
    ...truth.changes.filter((change) => !liesWithin(scored, change)),
  ];
  const reports = unmatched.filter((time) => liesWithin(scored, { start: time, end: time }));
  return {
    hits: hits.length,
    falseAlarms: matchChanges(reports, neutral, tolerance).unmatched.length,
    trueChanges: changes.length,
    offsets: hits.map(({ time, change }) => time - change.end),
  };
}
