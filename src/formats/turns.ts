import { checkEach, checkSegment } from '../evaluation/segments.js';
import type { Segment } from '../events.js';

/**
 * Joins successive segments of one speaker, across their pauses. A turn has the `match` of its last segment, which had
 * the most evidence.
 *
 * @param segments In order of time.
 * @example
 * ```ts
 * import { type Detection, toTurns } from 'speaker-change';
 *
 * declare const detection: Detection;
 * for (const { start, speaker } of toTurns(detection.segments)) console.log(`${start.toFixed(1)} s: ${speaker}`);
 * ```
 */
export function toTurns(segments: readonly Segment[]): Segment[] {
  const turns: Segment[] = [];
  for (const segment of checkEach('segments', segments, checkSegment)) {
    const turn = turns.at(-1);
    if (turn?.speaker === segment.speaker) Object.assign(turn, segment, { start: turn.start });
    else turns.push({ ...segment });
  }
  return turns;
}
