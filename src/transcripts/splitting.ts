import type { Cue } from '../formats/cue.js';
import { locateWords, type Place } from './alignment.js';
import { isUnspaced } from './words.js';

const OPENING_MARK = /[\p{Ps}\p{Pi}\p{Sc}"'¿¡#-]/u;
/** A sentence's end, with the marks that close it. */
const SENTENCE_BREAK = /[\p{Sentence_Terminal}…]["'\p{Pe}\p{Pf}]{0,3}\s+|[。！？][\p{Pe}\p{Pf}]{0,3}/gu;
/** A French quotation mark or a dialogue's dash, which stands apart from the word that it opens. */
const DETACHED_OPENING = /(?<=\s)«\s+$|(?<=[.!?…]\s|\n)[-–—]\s+$/;
const MAX_MARKS = 4;
/** Characters on each side of a cut that the word segmenter sees. */
const CONTEXT = 24;
/** A pause of this many seconds parts two words, whatever a dictionary says. */
const PARTING_PAUSE = 0.25;

/** A part of a cue. */
export interface Piece {
  /** In seconds. */
  start: number;
  end: number;
  /** Its range in the cue's text. */
  from: number;
  to: number;
  /** Its range in the cue's words. */
  firstWord: number;
  endWord: number;
}

/** Says whether to cut before word number `index`, given the number of the first word of the piece so far. */
export type StartsPiece = (index: number, first: number) => boolean;

let segmenter: Intl.Segmenter | undefined;

function isWordBoundary(text: string, position: number): boolean {
  const from = Math.max(0, position - CONTEXT);
  segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
  return segmenter.segment(text.slice(from, position + CONTEXT)).containing(position - from)?.index === position - from;
}

/** Where to cut the text between two words, or `undefined` if that would cut a word in two. */
function findCut(text: string, before: Place, after: Place, pause: number): number | undefined {
  if (after.from < before.to) return undefined;
  const between = text.slice(before.to, after.from);
  // Untimed words in between go with the sentence that they are part of.
  const sentence = [...between.matchAll(SENTENCE_BREAK)].at(-1);
  const sentenceStart = sentence ? sentence.index + sentence[0].length : between.length;
  if (/[\p{L}\p{N}]/u.test(between.slice(sentenceStart))) return before.to + sentenceStart;

  let cut = after.from;
  while (cut > Math.max(before.to, after.from - MAX_MARKS) && OPENING_MARK.test(text[cut - 1])) cut--;
  const marks = text.slice(Math.max(before.to, cut - CONTEXT), cut);
  if (/\s$/.test(marks)) return cut - (DETACHED_OPENING.exec(marks)?.[0].length ?? 0);
  if (/(?:[—…]|\.\.\.)$/.test(marks)) return cut;
  const mayTouch = isUnspaced(text.slice(Math.max(0, before.to - 2), after.from + 2));
  return mayTouch && (pause >= PARTING_PAUSE || isWordBoundary(text, after.from)) ? cut : undefined;
}

/**
 * Finds the pieces of a cue that is cut before each word for which `startsPiece` holds. It is the cue's own text that is
 * cut, so punctuation and untimed words survive. A word that cannot be placed in that text is no place to cut.
 */
export function findPieces(cue: Cue, startsPiece: StartsPiece): Piece[] {
  const { text, words = [] } = cue;
  const pieces: Piece[] = [];
  let piece: Piece = { start: cue.start, end: cue.end, from: 0, to: text.length, firstWord: 0, endWord: words.length };
  if (!words.some((_, index) => index > 0 && startsPiece(index, 0))) return [piece];
  let before: Place | undefined;
  for (const [index, place] of locateWords(text, words).entries()) {
    if (!place) continue;
    const { start } = words[index];
    const cut =
      before && startsPiece(index, piece.firstWord)
        ? findCut(text, before, place, start - words[index - 1].end)
        : undefined;
    before = place;
    if (cut === undefined) continue;
    const time = Math.max(piece.start, Math.min(start, cue.end));
    const end = Math.max(piece.start, Math.min(words[index - 1].end, time));
    pieces.push({ ...piece, end, to: cut, endWord: index });
    piece = { ...piece, start: time, from: cut, firstWord: index };
  }
  return [...pieces, piece];
}

/** The cue that a piece makes. It keeps the other fields of the whole. */
export function cueOfPiece<T extends Cue>(cue: T, { start, end, from, to, firstWord, endWord }: Piece): T {
  if (from === 0 && to === cue.text.length) return cue;
  return { ...cue, start, end, text: cue.text.slice(from, to).trim(), words: cue.words?.slice(firstWord, endWord) };
}

/** Cuts a cue before each word for which `startsPiece` holds. */
export function splitCue<T extends Cue>(cue: T, startsPiece: StartsPiece): T[] {
  return findPieces(cue, startsPiece).map((piece) => cueOfPiece(cue, piece));
}
