import type { Cue, TimedText } from '../../formats/cue.js';
import { FormatError } from '../../formats/reading.js';
import { spanOfWords, subtitleBreaks } from '../readable.js';
import { cueOfPiece, findPieces } from '../splitting.js';
import { carrySpaces, isOneWord, isWordLevel, joinWords, tokensToWords } from '../words.js';
import type { Fields } from './fields.js';

/** A word or a segment as a recogniser gives it. Either time may be missing, and the text may carry its own space. */
export interface Item {
  start?: number;
  end?: number;
  text: string;
  /** What the file holds for it, if that is to be written back. */
  source?: unknown;
  words?: Item[];
}

/** An item whose times are known or estimated. */
export interface Entry extends Item, Pick<Cue, 'isOpenEnded'> {
  start: number;
  end: number;
}

/** What a reader makes of a recogniser's file. */
export interface RecogniserFile {
  /** The fields at the top of the file. */
  root: Fields;
  entries: Entry[];
}

/** Characters a second in ordinary speech. */
const SPEAKING_RATE = 15;

/** Whether a word has text and a time. */
export function isTimed({ start, end, text }: Item): boolean {
  return (start ?? end) !== undefined && text.trim() !== '';
}

/** The words that have a time. Aligners leave numerals without one. */
export function timedWords(words: readonly Item[] = []): TimedText[] {
  return words.filter(isTimed).map(({ start, end, text }) => {
    const from = start ?? end ?? 0;
    return { start: from, end: Math.max(from, end ?? from), text: text.trim() };
  });
}

/** Gives every item both times. Missing ones come from its words, or else are shared out by the length of the text. */
export function fillTimes(items: readonly Item[]): Entry[] {
  let length = 0;
  const edges = items.flatMap(({ start, end, text, words }) => {
    const timed = (start === undefined || end === undefined) && words ? timedWords(words) : [];
    return [
      { time: start ?? timed.at(0)?.start, offset: length },
      { time: end ?? timed.at(-1)?.end, offset: (length += text.trim().length) },
    ];
  });
  const known = edges.filter((edge): edge is { time: number; offset: number } => edge.time !== undefined);
  if (known.length === 0 && length > 0) throw new FormatError('the JSON holds no times; ask the recogniser for them');
  let passed = 0;
  const times = edges.map(({ time, offset }) => {
    if (time !== undefined) return known[passed++].time;
    const [before, after] = [known[passed - 1] ?? { time: 0, offset: 0 }, known.at(passed)];
    const pace = after ? (after.time - before.time) / (after.offset - before.offset || 1) : 1 / SPEAKING_RATE;
    return Number((before.time + Math.max(0, pace) * (offset - before.offset)).toFixed(3));
  });
  return items.map((item, index) => {
    // Whisper now and then puts an end before its start.
    const entry = { ...item, start: times[2 * index], end: Math.max(times[2 * index], times[2 * index + 1]) };
    const isOpenEnded = index === items.length - 1 && edges[2 * index + 1].time === undefined && !isOneWord(item.text);
    return isOpenEnded ? { ...entry, isOpenEnded } : entry;
  });
}

/**
 * Groups words that come without sentences into entries of a subtitle's length.
 * @param text The running text, if the file has it with more punctuation than the words.
 */
export function groupWords(items: readonly Item[], text?: string): Entry[] {
  const words = fillTimes(items).filter((word) => word.text.trim());
  if (words.length === 0) return [];
  const whole = { ...spanOfWords(words, text?.trim() || joinWords(items.map((item) => item.text))), words };
  return findPieces(whole, subtitleBreaks(words)).map((piece) => cueOfPiece(whole, piece));
}

/** The entries of items that may be sentences, or words, or only parts of words. */
export function groupIfWords(items: readonly Item[]): Entry[] {
  const entries = fillTimes(items).filter(({ text }) => text !== '');
  if (!isWordLevel(entries)) return entries;
  return groupWords(carrySpaces(entries.map(({ text }) => text)) ? tokensToWords(entries) : entries);
}

/** An entry as users see it. */
export function cueOfEntry({ start, end, text, words, isOpenEnded }: Entry): Cue {
  const timed = timedWords(words);
  return {
    start,
    end,
    text: text.trim(),
    ...(timed.length > 0 && { words: timed }),
    ...(isOpenEnded && { isOpenEnded }),
  };
}

/** The entries that hold text, as users see them. */
export function cuesOfEntries(entries: readonly Entry[]): Cue[] {
  return entries.map(cueOfEntry).filter(({ text }) => text);
}
