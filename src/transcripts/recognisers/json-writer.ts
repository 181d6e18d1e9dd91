import type { Segment } from '../../events.js';
import type { LabelledCue } from '../../formats/cue.js';
import { isOwnLabel } from '../../formats/subtitle-writer.js';
import { toTimeline } from '../../formats/timeline.js';
import { locateWords } from '../alignment.js';
import { closeOpenEnd, labelPieces } from '../labelling.js';
import { joinWords } from '../words.js';
import { cueOfEntry, type Entry, isTimed, type Item, type RecogniserFile, timedWords } from './entries.js';
import { type Fields, isFields } from './fields.js';

function stringify(root: Fields, segments: readonly (Fields & { text: string })[]): string {
  const text = root.text ?? joinWords(segments.map((segment) => segment.text.trim()).filter(Boolean));
  return `${JSON.stringify({ text, ...root, segments }, null, 2)}\n`;
}

/** Writes labelled cues in the shape of Whisper's JSON, with a `speaker` on each segment. Other fields are kept. */
export function formatJson(cues: readonly LabelledCue[]): string {
  const segments = cues.map(({ start, end, speaker, text, words, ...rest }) => {
    const spelled = words?.map(({ text: word, ...times }) => ({ word, ...times }));
    return { start, end, speaker, text, ...rest, words: spelled };
  });
  return stringify({}, segments);
}

function wordFields({ start, end, text, source }: Item): unknown {
  if (Array.isArray(source)) return source;
  return isFields(source) ? { word: text.trim(), ...source } : { word: text.trim(), start, end };
}

/** The first of all the words, timed or not, that belongs to a piece that has this text and this first timed word. */
function firstWordOf(words: readonly Item[], firstTimed: number, text: string): number {
  let lead = text.slice(0, locateWords(text, timedWords([words[firstTimed]]))[0]?.from ?? 0);
  let index = firstTimed;
  for (; index > 0 && !isTimed(words[index - 1]); index--) {
    const at = lead.lastIndexOf(words[index - 1].text.trim());
    if (at < 0) break;
    lead = lead.slice(0, at);
  }
  return index;
}

function labelEntry(
  entry: Entry,
  timeline: readonly Segment[],
  names: ReadonlySet<string>,
): (Fields & { text: string })[] {
  const { source, words = [] } = entry;
  const fields: Fields = isFields(source) ? { ...source } : { source };
  const given = fields.speaker;
  if (given !== undefined && given !== null && !isOwnLabel(String(given), names)) fields.original_speaker ??= given;
  const timed = words.flatMap((word, index) => (isTimed(word) ? index : []));
  const pieces = labelPieces(closeOpenEnd(cueOfEntry(entry), timeline), timeline);
  const firsts = pieces.map(({ cue, firstWord }, index) =>
    index ? firstWordOf(words, timed[firstWord], cue.text) : 0,
  );
  return pieces.map(({ cue: { start, end, speaker, text } }, index) => {
    const own = words.slice(firsts[index], firsts[index + 1]).map(wordFields);
    return { ...fields, start, end, speaker, text, ...(own.length > 0 && { words: own }) };
  });
}

/** Writes a recogniser's file back whole, with `segments` in the shape of Whisper's that each have a `speaker`. */
export function formatLabelledJson({ root, entries }: RecogniserFile, segments: readonly Segment[]): string {
  const timeline = toTimeline(segments);
  const names = new Set(timeline.map(({ speaker }) => speaker));
  return stringify(
    root,
    entries.flatMap((entry) => labelEntry(entry, timeline, names)),
  );
}
