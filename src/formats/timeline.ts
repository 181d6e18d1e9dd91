import { orderSegments } from '../evaluation/segments.js';
import type { Segment } from '../events.js';

/** Ordered segments without overlap: who starts later has the floor, and gives it back on ending. */
export function toTimeline(segments: readonly Segment[]): Segment[] {
  const timeline: Segment[] = [];
  const speaking: Segment[] = [];
  let now = 0;
  const advance = (until: number): void => {
    for (let top = speaking.at(-1); top && now < until; top = speaking.at(-1)) {
      const end = Math.min(top.end, until);
      if (end > now) timeline.push({ start: now, end, speaker: top.speaker });
      now = Math.max(now, end);
      if (top.end <= until) speaking.pop();
    }
    now = until;
  };
  // Of two that start together, the shorter must go on top, or it would never be heard.
  for (const segment of orderSegments('segments', segments).sort((a, b) => a.start - b.start || b.end - a.end)) {
    advance(segment.start);
    speaking.push(segment);
  }
  advance(Infinity);
  return timeline;
}
