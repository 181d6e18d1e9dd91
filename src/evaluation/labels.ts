import { checkNumber } from '../checks.js';
import type { Segment } from '../events.js';
import { bestAssignmentWeight } from './assignment.js';
import { firstIndex, joinSegments, orderSegments, sharedTime } from './segments.js';

/** The parts of the diarization error rate. Counts add up across recordings. */
export interface LabelCounts {
  /** Missed, extra and confused speaker time, under the best one-to-one mapping of labels. */
  errorSeconds: number;
  /** Reference speaker time. Two people talking at once count twice. */
  speechSeconds: number;
  /** Time given to a speaker where nobody speaks. */
  extraSeconds: number;
}

const FRAME_SECONDS = 0.01;

/** Halves go to the even frame, as in Python, whose scorers we agree with. Labels in milliseconds often hit a half. */
function toFrame(seconds: number): number {
  const frames = seconds / FRAME_SECONDS;
  const nearest = Math.round(frames);
  return nearest - frames === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

/** A clock that counts frames, and stands still in the collars around the reference's boundaries. */
function scoredClock(reference: readonly Segment[], collar: number): (seconds: number) => number {
  const edges = Float64Array.from(reference.flatMap(({ start, end }) => [start, end])).sort();
  const collars = joinSegments(
    Array.from(edges, (edge) => ({
      start: toFrame(Math.max(0, edge - collar)),
      end: toFrame(edge + collar),
      speaker: '',
    })),
    0,
  );
  const skipped = [0];
  collars.forEach(({ start, end }, index) => skipped.push(skipped[index] + end - start));
  return (seconds) => {
    const frame = toFrame(seconds);
    const index = firstIndex(collars, ({ end }) => end > frame);
    return Math.min(frame, collars.at(index)?.start ?? frame) - skipped[index];
  };
}

/** Sums over time of the number of voices: the larger of both sides', the reference's, and 1 where it has none. */
function sumVoices(reference: Segment[], hypothesis: Segment[]): { most: number; speech: number; extra: number } {
  const steps = [reference, hypothesis]
    .flatMap((segments, side) =>
      segments.flatMap(({ start, end }) => [
        { frame: start, side, step: 1 },
        { frame: end, side, step: -1 },
      ]),
    )
    .sort((a, b) => a.frame - b.frame);
  const voices = [0, 0];
  const sums = { most: 0, speech: 0, extra: 0 };
  let previous = 0;
  for (const { frame, side, step } of steps) {
    const length = frame - previous;
    sums.most += length * Math.max(voices[0], voices[1]);
    sums.speech += length * voices[0];
    if (voices[0] === 0 && voices[1] > 0) sums.extra += length;
    voices[side] += step;
    previous = frame;
  }
  return sums;
}

/**
 * Counts who-spoke-when errors on 10 ms frames, overlap included.
 * @param collar Seconds left out on each side of every reference boundary.
 */
export function countLabelErrors(
  reference: readonly Segment[],
  hypothesis: readonly Segment[],
  collar = 0.25,
): LabelCounts {
  const ordered = [orderSegments('reference', reference), orderSegments('hypothesis', hypothesis)];
  const clock = scoredClock(ordered[0], checkNumber('collar', collar, 0, 60));
  const [truth, guess] = ordered.map((segments) =>
    joinSegments(
      segments.map(({ start, end, speaker }) => ({ start: clock(start), end: clock(end), speaker })),
      0,
    ),
  );
  const { most, speech, extra } = sumVoices(truth, guess);
  return {
    errorSeconds: (most - bestAssignmentWeight(sharedTime(truth, guess))) * FRAME_SECONDS,
    speechSeconds: speech * FRAME_SECONDS,
    extraSeconds: extra * FRAME_SECONDS,
  };
}
