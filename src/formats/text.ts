import type { DetectionInput, Segment } from '../events.js';
import { formatClock, joinLines, toOneLine } from './writing.js';

/** A table for people to read, with a row for each turn. Every row after the first starts at a change. */
export function formatText({ changes, segments }: DetectionInput): string {
  const turns: Segment[] = [];
  for (const segment of segments) {
    const turn = turns.at(-1);
    if (turn?.speaker === segment.speaker) turn.end = segment.end;
    else turns.push({ ...segment });
  }
  if (!turns.length) return 'No speech found.\n';
  const scores = new Map(changes.map(({ time, score }) => [time, score.toFixed(2)]));
  const rows = turns.map(({ start, end, speaker }) => [
    formatClock(start),
    formatClock(end),
    scores.get(start) ?? '-',
    toOneLine(speaker),
  ]);
  const width = rows[rows.length - 1][1].length;
  return joinLines(
    [['start', 'end', 'score', 'speaker'], ...rows].map(([start, end, score, speaker]) =>
      [start.padEnd(width), end.padEnd(width), score.padEnd(5), speaker].join('  '),
    ),
  );
}
