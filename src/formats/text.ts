import type { DetectionInput } from '../events.js';
import { toTurns } from './turns.js';
import { describeSpeaker, formatClock, joinLines } from './writing.js';

/** A table for people to read, with a row for each turn. Every row after the first starts at a change. */
export function formatText({ changes, segments }: DetectionInput): string {
  const turns = toTurns(segments);
  if (!turns.length) return 'No speech found.\n';
  const scores = new Map(changes.map(({ time, score }) => [time, score.toFixed(2)]));
  const rows = turns.map((turn) => [
    formatClock(turn.start),
    formatClock(turn.end),
    scores.get(turn.start) ?? '-',
    describeSpeaker(turn),
  ]);
  const width = rows[rows.length - 1][1].length;
  return joinLines(
    [['start', 'end', 'score', 'speaker'], ...rows].map(([start, end, score, speaker]) =>
      [start.padEnd(width), end.padEnd(width), score.padEnd(5), speaker].join('  '),
    ),
  );
}
