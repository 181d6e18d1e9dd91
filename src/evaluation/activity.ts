import type { DetectionInput, Segment } from '../events.js';
import { joinSegments, orderSegments } from './segments.js';

/** Stretches closer than this many seconds touch. */
const TOUCHING = 1e-6;

/**
 * When each speaker speaks, alone or not: the segments and the overlaps together, with one speaker's touching
 * stretches joined. This is what RTTM output holds, and what to score.
 *
 * @example
 * ```ts
 * import { type Detection, formatRttm } from 'speaker-change';
 * import { speakerActivity } from 'speaker-change/evaluation';
 *
 * declare const detection: Detection;
 * const rttm = formatRttm(speakerActivity(detection));
 * ```
 */
export function speakerActivity({ segments, overlaps = [] }: Omit<DetectionInput, 'changes'>): Segment[] {
  return joinSegments(orderSegments('segments', [...segments, ...overlaps]), TOUCHING);
}
