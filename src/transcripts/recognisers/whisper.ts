import { carrySpaces, isUnspaced, isWordLevel, joinWords } from '../words.js';
import { type Entry, fillTimes, groupIfWords, groupWords, isTimed, type Item } from './entries.js';
import { type Fields, mapList, toFields, toText, toTimes, valueAt } from './fields.js';

// Whisper's own shape, which OpenAI's API, faster-whisper, WhisperX, whisper-timestamped and stable-ts share.

/** faster-whisper's segments and words are tuples, which Python writes as lists. The times stand next to the text. */
function readTuple(path: string, tuple: unknown[]): Item {
  const at = tuple.findIndex((value) => typeof value === 'string');
  const [start, end] = at >= 2 ? tuple.slice(at - 2) : tuple.slice(at + 1);
  const words = tuple.find((value) => Array.isArray(value) && typeof value[0] === 'object');
  const item = { ...toTimes(path, start, end), text: toText(path, tuple[at]), source: tuple };
  return words ? { ...item, words: mapList(`${path}.words`, words, readWord) } : item;
}

function readTimes(path: string, fields: Fields): Pick<Item, 'start' | 'end'> {
  const { start, end, timestamp, offsets } = fields;
  if (start === undefined && offsets) return toTimes(path, valueAt(offsets, 'from'), valueAt(offsets, 'to'), 1000);
  return toTimes(path, start ?? valueAt(timestamp, 0), end ?? valueAt(timestamp, 1));
}

function readWord(path: string, value: unknown): Item {
  if (Array.isArray(value)) return readTuple(path, value);
  const fields = toFields(path, value);
  return { ...readTimes(path, fields), text: toText(path, fields.word ?? fields.text), source: fields };
}

function readSegment(path: string, value: unknown): Item {
  if (Array.isArray(value)) return readTuple(path, value);
  const fields = toFields(path, value);
  const words = fields.words ? mapList(`${path}.words`, fields.words, readWord) : undefined;
  const spelled = words && joinWords(words.map(({ text }) => text));
  const text = toText(path, fields.word ?? fields.text ?? spelled);
  return { ...readTimes(path, fields), text: text.trim() ? text : (spelled ?? ''), words, source: fields };
}

/** Hands a list of words that stands beside the segments to those segments, by time. */
function distributeWords(entries: Entry[], words: readonly Item[]): void {
  const spoken = entries.filter(({ text }) => text.trim());
  let index = 0;
  for (const word of words) {
    const middle = ((word.start ?? -Infinity) + (word.end ?? word.start ?? 0)) / 2;
    while (index + 1 < spoken.length && middle >= spoken[index + 1].start) index++;
    (spoken[index].words ??= []).push(word);
  }
}

/** Whether some of the entries are only the rest of the word before. */
function holdsWordParts(entries: readonly Entry[]): boolean {
  const texts = entries.map(({ text }) => text);
  return (
    isWordLevel(entries) && carrySpaces(texts) && texts.slice(1).some((text) => /^\S/.test(text) && !isUnspaced(text))
  );
}

/** Reads `segments` with or without their `words`, or `words` beside them or alone. Times are in seconds. */
export function readWhisper(root: Fields): Entry[] {
  const entries = fillTimes(mapList('segments', root.segments ?? [], readSegment));
  if (entries.some(({ words }) => words?.some(isTimed))) return entries;
  const words = mapList('words', root.words ?? [], readWord);
  if (words.length === 0) return holdsWordParts(entries) ? groupIfWords(entries) : entries;
  if (!entries.some(({ text }) => text.trim()))
    return groupWords(words, typeof root.text === 'string' ? root.text : '');
  distributeWords(entries, words);
  return entries;
}
