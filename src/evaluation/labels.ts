import { checkNumber } from '../checks.js';
import type { Segment } from '../events.js';
import { bestAssignmentWeight } from './assignment.js';
import { complement, type RegionOptions, scoredRegions, unite } from './regions.js';
import { firstIndex, joinSegments, orderSegments, sharedTime } from './segments.js';

/** The parts of the diarization error rate. Counts add up across recordings. */
export interface LabelCounts {
  /** Missed, extra and confused speaker time in seconds, under the best one-to-one mapping of labels. */
  errorSeconds: number;
  /** Reference speaker time, in seconds. Two people talking at once count twice. */
  speechSeconds: number;
  /** Seconds given to a speaker where nobody speaks. */
  extraSeconds: number;
}

const FRAME_SECONDS = 0.01;

/** Halves go to the even frame, as in Python, whose scorers we agree with. Labels in milliseconds often hit a half. */
function toFrame(seconds: number): number {
  const frames = seconds / FRAME_SECONDS;
  const nearest = Math.round(frames);
  return nearest - frames === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

/** A clock that counts frames, and stands still where nothing is scored, as in the collars around boundaries. */
function scoredClock(
  reference: readonly Segment[],
  collar: number,
  regions: RegionOptions,
): (seconds: number) => number {
  const edges = reference.flatMap(({ start, end }) => [start, end]);
  const unscored = [
    ...edges.map((edge) => ({ start: Math.max(0, edge - collar), end: edge + collar })),
    ...complement(scoredRegions(regions)),
  ];
  const stops = unite(
    'collars',
    unscored.map(({ start, end }) => ({ start: toFrame(start), end: toFrame(end) })),
  );
  const skipped = [0];
  stops.forEach(({ start, end }, index) => skipped.push(skipped[index] + end - start));
  return (seconds) => {
    const frame = toFrame(seconds);
    const index = firstIndex(stops, ({ end }) => end > frame);
    return Math.min(frame, stops.at(index)?.start ?? frame) - skipped[index];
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
 *
 * @param reference The true labels.
 * @param hypothesis The labels found. They may overlap, as those of {@link speakerActivity} do.
 * @param collar Seconds left out on each side of every reference boundary.
 * @param regions Which parts of the recording are scored.
 */
export function countLabelErrors(
  reference: readonly Segment[],
  hypothesis: readonly Segment[],
  collar = 0.25,
  regions: RegionOptions = {},
): LabelCounts {
  const ordered = [orderSegments('reference', reference), orderSegments('hypothesis', hypothesis)];
  const clock = scoredClock(ordered[0], checkNumber('collar', collar, 0, 60), regions);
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
