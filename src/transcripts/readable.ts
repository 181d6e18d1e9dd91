import type { LabelledCue, TimedText } from '../formats/cue.js';
import { splitCue, type StartsPiece } from './splitting.js';
import { endsSentence, isUnspaced, isWordLevel, joinWords } from './words.js';

/** A subtitle fills at most two lines of 42 columns with its name, and stays for at most this many seconds. */
const MAX_COLUMNS = 80;
const MAX_SECONDS = 7;
/** A pause of this many seconds ends a subtitle. */
const PAUSE = 0.7;
/** A sentence ends a subtitle that has this many columns, and a comma one that has that many. */
const MIN_SENTENCE_COLUMNS = 20;
const MIN_CLAUSE_COLUMNS = 55;

/** The width of a word and its space. Chinese and Japanese characters are twice as wide as letters. */
function columns(text: string): number {
  return isUnspaced(text) ? 2 * text.length : text.trim().length + 1;
}

/** The rule that groups these words into subtitles of readable length. */
export function subtitleBreaks(words: readonly TimedText[]): StartsPiece {
  const widths = [0];
  words.forEach(({ text }, index) => widths.push(widths[index] + columns(text)));
  return (index, first) => {
    const [previous, word, width] = [words[index - 1], words[index], widths[index] - widths[first]];
    if (word.start - previous.end >= PAUSE || word.end - words[first].start > MAX_SECONDS) return true;
    if (width >= MIN_SENTENCE_COLUMNS && endsSentence(previous.text)) return true;
    if (width >= MIN_CLAUSE_COLUMNS && /[,;:，、]$/.test(previous.text)) return true;
    return widths[index + 1] - widths[first] > MAX_COLUMNS;
  };
}

/** Runs of successive cues that have one speaker. */
export function groupByTurn(cues: readonly LabelledCue[]): LabelledCue[][] {
  const turns: LabelledCue[][] = [];
  for (const cue of cues) {
    const turn = turns.at(-1);
    if (turn?.[0].speaker === cue.speaker) turn.push(cue);
    else turns.push([cue]);
  }
  return turns;
}

/** One cue that holds these words, and lasts from the first to the latest. */
export function spanOfWords(words: readonly TimedText[], text = joinWords(words.map((word) => word.text))): TimedText {
  return { start: words[0].start, end: words.reduce((latest, { end }) => Math.max(latest, end), 0), text };
}

/** Joins cues of one word each to subtitles, and splits cues that are too long for one, where word times allow. */
export function toReadableCues(cues: readonly LabelledCue[]): LabelledCue[] {
  if (isWordLevel(cues)) {
    return groupByTurn(cues).flatMap((words) =>
      splitCue({ ...spanOfWords(words), speaker: words[0].speaker, words }, subtitleBreaks(words)),
    );
  }
  return cues.flatMap((cue) => {
    const isLong = columns(cue.text) > MAX_COLUMNS || cue.end - cue.start > MAX_SECONDS;
    return isLong && cue.words ? splitCue(cue, subtitleBreaks(cue.words)) : cue;
  });
}
