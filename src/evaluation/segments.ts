import { checkNumber, describeValue } from '../checks.js';
import type { Segment } from '../events.js';

/** Refuses a stretch of time that starts before 0, ends before it starts, or is not finite. */
export function checkSpan(name: string, { start, end }: Omit<Segment, 'speaker'>): void {
  checkNumber(`${name}.start`, start, 0, Number.MAX_SAFE_INTEGER);
  checkNumber(`${name}.end`, end, start, Number.MAX_SAFE_INTEGER);
}

/** Returns `items` if it is an array of which `check` refuses none. */
export function checkEach<T>(name: string, items: readonly T[], check: (name: string, item: T) => void): readonly T[] {
  if (!Array.isArray(items)) throw new TypeError(`${name} must be an array, got ${describeValue(items)}`);
  items.forEach((item, index) => check(`${name}[${index}]`, item));
  return items;
}

/** Refuses a segment with bad times, or without a speaker. */
export function checkSegment(name: string, segment: Segment): void {
  checkSpan(name, segment);
  if (typeof segment.speaker !== 'string') {
    throw new TypeError(`${name}.speaker must be a string, got ${describeValue(segment.speaker)}`);
  }
}

/** A checked copy in order of start, end and name, without the segments that last no time. */
export function orderSegments(name: string, segments: readonly Segment[]): Segment[] {
  return checkEach(name, segments, checkSegment)
    .filter(({ start, end }) => end > start)
    .sort(
      (a, b) => a.start - b.start || a.end - b.end || Number(a.speaker > b.speaker) - Number(a.speaker < b.speaker),
    );
}

/** Joins each speaker's ordered segments that are less than `gap` seconds apart. */
export function joinSegments(ordered: readonly Segment[], gap: number): Segment[] {
  const turns: Segment[] = [];
  const latest = new Map<string, Segment>();
  for (const { start, end, speaker } of ordered) {
    const turn = latest.get(speaker);
    if (turn && start - turn.end < gap) {
      turn.end = Math.max(turn.end, end);
    } else {
      const next = { start, end, speaker };
      latest.set(speaker, next);
      turns.push(next);
    }
  }
  return turns;
}

/** The first index at which `reached` holds, or the length if none. Once it holds, it must go on holding. */
export function firstIndex<T>(items: ArrayLike<T>, reached: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (reached(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Visits every pair of one segment from each list that overlap. Both lists are in order of start. */
export function forEachOverlap(
  first: readonly Segment[],
  second: readonly Segment[],
  visit: (a: Segment, b: Segment, length: number) => void,
): void {
  // Each pair is found from the one that starts earlier, so no time goes to pairs that do not overlap.
  const sweep = (outer: readonly Segment[], inner: readonly Segment[], swapped: boolean): void => {
    for (const a of outer) {
      let index = firstIndex(inner, ({ start }) => (swapped ? start > a.start : start >= a.start));
      for (; index < inner.length && inner[index].start < a.end; index++) {
        const b = inner[index];
        const length = Math.min(a.end, b.end) - b.start;
        if (swapped) visit(b, a, length);
        else visit(a, b, length);
      }
    }
  };
  sweep(first, second, false);
  sweep(second, first, true);
}

/** For each label of `first` that meets any, the time that it shares with the labels of `second`. */
export function sharedTime(first: readonly Segment[], second: readonly Segment[]): Map<string, number>[] {
  const rows = new Map<string, Map<string, number>>();
  forEachOverlap(first, second, (a, b, length) => {
    const row = rows.get(a.speaker) ?? new Map<string, number>();
    rows.set(a.speaker, row.set(b.speaker, (row.get(b.speaker) ?? 0) + length));
  });
  return [...rows.values()];
}
