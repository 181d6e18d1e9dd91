import type { TimedText } from '../formats/cue.js';

const UNSPACED_SCRIPT =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}，！？：；]/u;
const CLOSING_MARKS = /^[.,!?…%\p{Pe}]+$/u;
const SENTENCE_END = /[\p{Sentence_Terminal}…]["'\p{Pe}\p{Pf}]*$/u;
/** The most characters in one word of a script without spaces. */
const MAX_UNSPACED_WORD = 6;
/** Cues are single words if this share of them are, and half of them last under this many seconds. */
const MIN_WORD_SHARE = 0.9;
const MAX_WORD_SECONDS = 1.2;

/** Whether the text holds a script that is written without spaces, such as Chinese, Japanese or Thai. */
export function isUnspaced(text: string): boolean {
  return UNSPACED_SCRIPT.test(text);
}

/** Whether the text ends as a sentence does. */
export function endsSentence(text: string): boolean {
  return SENTENCE_END.test(text.trimEnd().slice(-8));
}

/** Whether the text is one word, or a part of one. */
export function isOneWord(text: string): boolean {
  const word = text.trim();
  return !/\s/.test(word) && (word.length <= MAX_UNSPACED_WORD || !isUnspaced(word));
}

/** Whether a transcript gives each word a cue of its own. */
export function isWordLevel(cues: readonly TimedText[]): boolean {
  const words = cues.filter(({ text }) => isOneWord(text));
  const brief = words.filter(({ start, end }) => end - start < MAX_WORD_SECONDS);
  return words.length > 2 && words.length >= MIN_WORD_SHARE * cues.length && 2 * brief.length >= words.length;
}

/** Whether the words carry their own spaces, as Whisper's do. One without a space then continues the word before. */
export function carrySpaces(words: readonly string[]): boolean {
  return words.some((word) => word.startsWith(' '));
}

/** Makes running text of words, which may or may not carry their own spaces. */
export function joinWords(words: readonly string[]): string {
  if (carrySpaces(words)) return words.join('').trim();
  const touches = (word: string, index: number): boolean =>
    index === 0 || CLOSING_MARKS.test(word) || (isUnspaced(words[index - 1].slice(-2)) && isUnspaced(word.slice(0, 2)));
  return words
    .map((word, index) => (touches(word, index) ? word : ` ${word}`))
    .join('')
    .trim();
}

/** Joins a recogniser's tokens to words. A mark of punctuation adds its text to a word, but not its time. */
export function tokensToWords(tokens: readonly TimedText[]): TimedText[] {
  const words: TimedText[] = [];
  for (const { start, end, text } of tokens) {
    const word = words.at(-1);
    const isSpoken = /[\p{L}\p{N}]/u.test(text);
    const startsWord = text.startsWith(' ') || (/^\p{L}/u.test(text) && isUnspaced(text));
    if (!word || startsWord) words.push({ start, end, text });
    else Object.assign(word, { text: word.text + text, end: isSpoken ? Math.max(word.end, end) : word.end });
  }
  return words;
}
