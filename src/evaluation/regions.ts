import type { Segment } from '../events.js';
import { checkEach, checkSpan, firstIndex, forEachOverlap, joinSegments, orderSegments } from './segments.js';

/** A stretch of time. */
export interface Interval {
  /** In seconds. */
  start: number;
  /** In seconds. */
  end: number;
}

/** Which parts of a recording are scored. */
export interface RegionOptions {
  /** The only parts to score, as a UEM file lists them. By default the whole recording is scored. */
  uem?: readonly Interval[];
  /** Parts to leave out, as the `NOSCORE` lines of an RTTM file list them. */
  noScore?: readonly Interval[];
}

/** Later than any recording ends, in seconds. */
const FOREVER = 1e12;

/** The time that the intervals cover, as ordered segments that do not touch. */
export function unite(name: string, intervals: readonly Interval[]): Segment[] {
  const nameless = checkEach<Interval>(name, intervals, checkSpan).map(({ start, end }) => ({
    start,
    end,
    speaker: '',
  }));
  return joinSegments(orderSegments(name, nameless), Number.MIN_VALUE);
}

/** All the time that ordered intervals, which do not overlap, leave free. */
export function complement(ordered: readonly Interval[]): Segment[] {
  return [...ordered, { start: FOREVER, end: FOREVER }]
    .map(({ start }, index) => ({ start: ordered[index - 1]?.end ?? 0, end: start, speaker: '' }))
    .filter(({ start, end }) => end > start);
}

/** The parts of ordered segments that lie within ordered regions, in order of start. */
export function crop(segments: readonly Segment[], regions: readonly Segment[]): Segment[] {
  const parts: Segment[] = [];
  forEachOverlap(segments, regions, ({ start, end, speaker }, region) => {
    parts.push({ start: Math.max(start, region.start), end: Math.min(end, region.end), speaker });
  });
  return parts.sort((a, b) => a.start - b.start);
}

/** The scored parts of a recording, in order. */
export function scoredRegions({ uem, noScore = [] }: RegionOptions): Segment[] {
  const allowed = complement(unite('noScore', noScore));
  return uem ? crop(unite('uem', uem), allowed) : allowed;
}

/** Whether a span lies within one of the ordered regions, and not on its edge. */
export function liesWithin(regions: readonly Interval[], { start, end }: Interval): boolean {
  const region = regions.at(firstIndex(regions, (each) => each.end > end));
  return region !== undefined && (region.start < start || region.start === 0);
}
