import { speakerActivity } from '../evaluation/activity.js';
import { checkEach, checkSegment, firstIndex, joinSegments } from '../evaluation/segments.js';
import type { DetectionInput, Segment } from '../events.js';
import { toTurns } from './turns.js';

/** How one speaker took part. */
export interface SpeakerSummary {
  /** The speaker's label or name. */
  speaker: string;
  /** Seconds of speech, alone or over somebody else. */
  talkTime: number;
  /** The speaker's part of everybody's talk time, from 0 to 1. */
  share: number;
  /** How often the speaker took the floor. A turn lasts, through pauses, until somebody else has the floor. */
  turns: number;
  /** Seconds from the start of the longest turn to the end of its last segment. */
  longestTurn: number;
  /** How often the speaker began while somebody else was speaking, took the floor, and went on for a second or more. */
  interruptions: number;
  /** For a known voice, the probability that its name is right: the mean over its segments, weighted by length. */
  match?: number;
}

/** A speaker's stretches less than this many seconds apart are one utterance. */
const UTTERANCE_GAP = 0.5;
/** A shorter utterance, in seconds, is a listener's "mm-hm" and no interruption. */
const SHORTEST_INTERRUPTION = 1;

function groupBySpeaker(segments: readonly Segment[]): Map<string, Segment[]> {
  return Map.groupBy(segments, ({ speaker }) => speaker);
}

const totalLength = (spans: readonly Segment[]): number => spans.reduce((sum, { start, end }) => sum + end - start, 0);

/** The utterances that begin as an overlap, and during which their speaker begins a turn. */
function countInterruptions(activity: Segment[], turns: Segment[], overlaps: Segment[]): number {
  const overlapStarts = new Set(overlaps.map(({ start }) => start));
  return joinSegments(activity, UTTERANCE_GAP).filter(({ start, end }) => {
    const turn = turns.at(firstIndex(turns, (candidate) => candidate.start > start));
    return overlapStarts.has(start) && turn !== undefined && turn.start < end && end - start >= SHORTEST_INTERRUPTION;
  }).length;
}

function meanMatch(segments: readonly Segment[]): Pick<SpeakerSummary, 'match'> {
  const named = segments.filter(({ match, start, end }) => match !== undefined && end > start);
  const weighted = named.reduce((sum, { match = 0, start, end }) => sum + match * (end - start), 0);
  return named.length > 0 ? { match: weighted / totalLength(named) } : {};
}

/**
 * Sums up each speaker's part in a recording, in the order in which they first spoke.
 *
 * @param detection What `detectSpeakerChanges` or `detectByChannel` returns.
 * @example
 * ```ts
 * import { type Detection, summarizeSpeakers } from 'speaker-change';
 *
 * declare const detection: Detection;
 * for (const { speaker, share } of summarizeSpeakers(detection)) console.log(speaker, `${Math.round(100 * share)} %`);
 * ```
 */
export function summarizeSpeakers(detection: Omit<DetectionInput, 'changes'>): SpeakerSummary[] {
  const segments = checkEach('detection.segments', detection?.segments, checkSegment);
  const overlaps = checkEach('detection.overlaps', detection.overlaps ?? [], checkSegment);
  const activity = speakerActivity(detection);
  const total = totalLength(activity);
  const ordered = [...segments].sort((a, b) => a.start - b.start);
  const [segmentsOf, turnsOf, overlapsOf] = [ordered, toTurns(ordered), overlaps].map(groupBySpeaker);
  return Array.from(groupBySpeaker(activity), ([speaker, stretches]) => {
    const turns = turnsOf.get(speaker) ?? [];
    const talkTime = totalLength(stretches);
    return {
      speaker,
      talkTime,
      share: talkTime / total,
      turns: turns.length,
      longestTurn: turns.reduce((longest, { start, end }) => Math.max(longest, end - start), 0),
      interruptions: countInterruptions(stretches, turns, overlapsOf.get(speaker) ?? []),
      ...meanMatch(segmentsOf.get(speaker) ?? []),
    };
  });
}
