import type { TimedText } from '../formats/cue.js';
import { isUnspaced } from './words.js';

/** Where a word stands in a text: the offsets of its first letter and of what follows its last. */
export interface Place {
  from: number;
  to: number;
}

/** How many timed words, and how many words of the text, a search for the next agreement looks past. */
const WORDS_AHEAD = 12;
const TEXT_AHEAD = 40;
/** An agreement that the next word confirms beats a lone one that is up to this many words nearer. */
const CONFIRMATION_BONUS = 4;

/** The letters and digits of a text, without case or accents, each with its place. */
interface Letters {
  key: string;
  places: Place[];
  /** For each letter and for the end, whether a word may start there. */
  startsWord: boolean[];
}

function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replace(/[^\p{L}\p{N}]|ʼ/gu, '');
}

function toLetters(text: string): Letters {
  const letters: Letters = { key: '', places: [], startsWord: [] };
  let wasUnspaced = false;
  for (const { 0: letter, index: from } of text.matchAll(/[\p{L}\p{N}]\p{M}*/gu)) {
    const folded = fold(letter);
    const gap = text.slice(letters.places.at(-1)?.to ?? 0, from);
    const unspaced = isUnspaced(letter);
    const startsWord = letters.key === '' || unspaced || wasUnspaced || !/^['’ʼ]?$/.test(gap);
    for (let i = 0; i < folded.length; i++) {
      letters.places.push({ from, to: from + letter.length });
      letters.startsWord.push(startsWord && i === 0);
    }
    letters.key += folded;
    wasUnspaced = unspaced;
  }
  letters.startsWord.push(true);
  return letters;
}

/** The letters at which words start, from `from` up to `to`, and at most `limit` of them. */
function wordStarts({ startsWord }: Letters, from: number, to: number, limit = Infinity): number[] {
  const starts: number[] = [];
  for (let at = from; at < to && starts.length < limit; at++) if (startsWord[at]) starts.push(at);
  return starts;
}

/** Whether word number `index` is spelled at letter `at`, and ends there as a word does or runs on into the next. */
function fits(letters: Letters, keys: readonly string[], index: number, at: number): boolean {
  const end = at + keys[index].length;
  if (!letters.key.startsWith(keys[index], at)) return false;
  return letters.startsWord[end] || (index + 1 < keys.length && letters.key.startsWith(keys[index + 1], end));
}

/** The nearest word, from number `first` on, and letter, from `cursor` on, at which words and text agree. */
function findAgreement(
  letters: Letters,
  keys: readonly string[],
  first: number,
  cursor: number,
): { index: number; at: number } | undefined {
  if (fits(letters, keys, first, cursor)) return { index: first, at: cursor };
  const starts = wordStarts(letters, cursor, letters.key.length, TEXT_AHEAD);
  let best: { index: number; at: number; cost: number } | undefined;
  for (let index = first; index < Math.min(keys.length, first + WORDS_AHEAD); index++) {
    for (const [skipped, at] of starts.entries()) {
      if (!fits(letters, keys, index, at)) continue;
      const end = at + keys[index].length;
      const isConfirmed = index + 1 < keys.length ? fits(letters, keys, index + 1, end) : end === letters.key.length;
      const cost = index - first + skipped - (isConfirmed ? CONFIRMATION_BONUS : 0);
      if (!best || cost < best.cost) best = { index, at, cost };
    }
  }
  return best;
}

/** Places words that are spelled otherwise, such as "twenty" for "20", in the text between two agreements. */
function placeOthers(
  text: string,
  letters: Letters,
  words: TimedText[],
  from: number,
  to: number,
): (Place | undefined)[] {
  const starts = wordStarts(letters, from, to);
  const units = starts.map((at, i) => ({
    from: letters.places[at].from,
    to: letters.places[(starts[i + 1] ?? to) - 1].to,
  }));
  if (units.length === words.length) return units;
  const places: (Place | undefined)[] = words.map((_, index) => (index === 0 ? units[0] : undefined));
  // With no other clue, the end of a sentence goes with the longest pause.
  const opener = units.find(
    (unit, i) => i > 0 && /\p{Sentence_Terminal}\s|[。！？]/u.test(text.slice(units[i - 1].to, unit.from)),
  );
  const pause = (index: number): number => (index > 0 ? words[index].start - words[index - 1].end : -Infinity);
  const afterPause = words.reduce((best, _, index) => (pause(index) > pause(best) ? index : best), 0);
  if (afterPause > 0) places[afterPause] = opener;
  return places;
}

/**
 * Finds each word in the text, in order, whatever its case, accents, apostrophes and punctuation. One that the text
 * spells otherwise is placed between its neighbours. One that cannot be placed gets `undefined`.
 */
export function locateWords(text: string, words: readonly TimedText[]): (Place | undefined)[] {
  const letters = toLetters(text);
  const spoken = words.map((word, index) => ({ word, index, key: fold(word.text) })).filter(({ key }) => key);
  const keys = spoken.map(({ key }) => key);
  const places = words.map((): Place | undefined => undefined);
  let [placed, cursor] = [0, 0];
  const placeUpTo = (index: number, at: number): void => {
    const others = spoken.slice(placed, index);
    if (others.length === 0) return;
    const found = placeOthers(
      text,
      letters,
      others.map(({ word }) => word),
      cursor,
      at,
    );
    others.forEach((other, i) => (places[other.index] = found[i]));
  };
  for (let next = 0; next < keys.length;) {
    const agreement = findAgreement(letters, keys, next, cursor);
    if (!agreement) {
      next += WORDS_AHEAD;
      continue;
    }
    const { index, at } = agreement;
    placeUpTo(index, at);
    cursor = at + keys[index].length;
    places[spoken[index].index] = { from: letters.places[at].from, to: letters.places[cursor - 1].to };
    next = placed = index + 1;
  }
  placeUpTo(keys.length, letters.key.length);
  return places;
}
