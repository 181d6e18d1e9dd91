/** A word, or any other piece of text, with its time in seconds. */
export interface TimedText {
  start: number;
  end: number;
  text: string;
}

/** A subtitle, a sentence or a single word. `text` is plain text, never markup. */
export interface Cue extends TimedText {
  /** The words of `text`, in order, where their times are known. */
  words?: TimedText[];
}

/** A cue with its speaker, which is `null` only if no voice was found to give it to. */
export interface LabelledCue extends Cue {
  speaker: string | null;
}

/** How much untimed text may lie between two timed words. */
const MAX_SKIPPED_CHARACTERS = 100;
const UNSPACED_SCRIPT =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}，！？]/u;
const OPENING_MARK = /[\p{Ps}\p{Pi}"'¿¡$#-]/u;

/** Lower case that keeps every character in its place. */
function foldCase(text: string): string {
  return text.replace(/\p{Lu}/gu, (letter) => letter.toLowerCase().slice(0, letter.length));
}

/** Where to cut before the word at `position`, so that its opening marks go with it; 0 in the middle of a word. */
function cutBefore(text: string, position: number): number {
  let cut = position;
  while (cut > 0 && position - cut < 4 && OPENING_MARK.test(text[cut - 1])) cut--;
  const before = text.charAt(cut - 1);
  return /\s/.test(before) || (UNSPACED_SCRIPT.test(before) && !/\p{M}/u.test(text.charAt(cut))) ? cut : 0;
}

/** Makes the text of a cue from its words, which may or may not carry their own spaces. */
export function joinWords(words: readonly string[]): string {
  const spaced = words.some((word) => word.startsWith(' '));
  const needsSpace = (index: number): boolean =>
    !spaced && index > 0 && !(UNSPACED_SCRIPT.test(words[index - 1].slice(-1)) && UNSPACED_SCRIPT.test(words[index]));
  return words
    .map((word, index) => (needsSpace(index) ? ` ${word}` : word))
    .join('')
    .trim();
}

/**
 * Cuts a cue before each word for which `startsPiece` holds. It is the cue's own text that is cut, so punctuation and
 * untimed words survive; a word that cannot be found in that text is no place to cut.
 * @param startsPiece Gets the index of a word, and that of the first word of the piece so far.
 */
export function splitCue<T extends Cue>(cue: T, startsPiece: (index: number, first: number) => boolean): T[] {
  const { text, words = [] } = cue;
  const folded = foldCase(text);
  const pieces: T[] = [];
  let from = { word: 0, character: 0, time: cue.start };
  let cursor = 0;
  const finishPiece = (word: number, character: number, end: number): void => {
    const own = { text: text.slice(from.character, character).trim(), words: words.slice(from.word, word) };
    pieces.push({ ...cue, start: from.time, end, ...own });
  };
  words.forEach((word, index) => {
    const wanted = foldCase(word.text.trim());
    const found = folded.slice(cursor, cursor + MAX_SKIPPED_CHARACTERS + wanted.length).indexOf(wanted);
    if (found < 0 || !wanted) return;
    const cut = cutBefore(text, cursor + found);
    const follows = cut >= cursor && cursor > from.character;
    cursor += found + wanted.length;
    if (!follows || !startsPiece(index, from.word)) return;
    const time = Math.max(from.time, Math.min(word.start, cue.end));
    finishPiece(index, cut, Math.max(from.time, Math.min(words[index - 1].end, time)));
    from = { word: index, character: cut, time };
  });
  if (!pieces.length) return [cue];
  finishPiece(words.length, text.length, cue.end);
  return pieces;
}
