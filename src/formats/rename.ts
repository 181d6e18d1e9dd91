import { describeValue } from '../checks.js';
import { checkEach, checkSegment } from '../evaluation/segments.js';
import type { Detection, DetectionInput, Segment } from '../events.js';

/** New names, each under the label that it replaces. */
export type SpeakerNames = Readonly<Record<string, string>> | ReadonlyMap<string, string>;

function checkNames(names: SpeakerNames): Map<string, string> {
  const kind = describeValue(names);
  if (kind !== 'Object' && kind !== 'Map') {
    throw new TypeError(`names must be an object such as { S1: 'Ada' }, or a Map, got ${kind}`);
  }
  const map = new Map<string, string>(kind === 'Map' ? (names as Map<string, string>) : Object.entries(names));
  for (const [label, name] of map) {
    if (typeof name !== 'string' || name.trim() === '') {
      throw new TypeError(`the new name of ${describeValue(label)} must be some text, got ${describeValue(name)}`);
    }
  }
  return map;
}

/** A copy of an event under its speaker's new name. Its `match` was about the old name, so it goes with it. */
export function renameEvent<Event extends { speaker: string; previous?: string; match?: number }>(
  event: Event,
  names: ReadonlyMap<string, string>,
): Event {
  const renamed = { ...event, speaker: names.get(event.speaker) ?? event.speaker };
  if (event.previous !== undefined) renamed.previous = names.get(event.previous) ?? event.previous;
  if (renamed.speaker !== event.speaker) delete renamed.match;
  return renamed;
}

/** Leaves out the overlaps that lie in a segment of their own speaker. Both lists are in order of time. */
function betweenDifferentSpeakers(overlaps: Segment[], segments: readonly Segment[]): Segment[] {
  let index = 0;
  return overlaps.filter(({ start, speaker }) => {
    while (index < segments.length && segments[index].end <= start) index++;
    return segments[index]?.speaker !== speaker;
  });
}

/**
 * Returns a copy of a result with other names. Labels that get the same name become one speaker, so the changes and
 * overlaps between them are left out.
 *
 * @param detection What `detectSpeakerChanges` returns. It is not changed.
 * @param names The new names. Labels that are not among them stay as they are.
 * @example
 * ```ts
 * import { type Detection, renameSpeakers } from 'speaker-change';
 *
 * declare const detection: Detection;
 * const named = renameSpeakers(detection, { S1: 'Ada', S2: 'Grace', S3: 'Ada' });
 * ```
 */
export function renameSpeakers(detection: DetectionInput, names: SpeakerNames): Detection {
  const map = checkNames(names);
  const renameAll = (name: string, spans: readonly Segment[]): Segment[] =>
    checkEach(name, spans, checkSegment).map((span) => renameEvent(span, map));
  const segments = renameAll('detection.segments', detection?.segments);
  const changes = checkEach('detection.changes', detection.changes, () => undefined);
  return {
    changes: changes.map((change) => renameEvent(change, map)).filter(({ speaker, previous }) => speaker !== previous),
    segments,
    overlaps: betweenDifferentSpeakers(renameAll('detection.overlaps', detection.overlaps ?? []), segments),
  };
}
