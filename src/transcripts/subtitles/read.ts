import type { Cue, TimedText } from '../../formats/cue.js';
import { type CueBlock, isCueBlock, type SubtitleFile } from './blocks.js';
import { joinHighlighted } from './highlighted.js';
import { plainText, type Token, tokenize } from './markup.js';
import { unroll } from './rolling.js';
import { readSrt } from './srt.js';
import { readWebVtt } from './webvtt.js';

/** Reads SubRip or WebVTT, with each word once even where the captions show it many times. */
export function readSubtitles(text: string, format: 'srt' | 'vtt'): SubtitleFile {
  return unroll(joinHighlighted(format === 'srt' ? readSrt(text) : readWebVtt(text)));
}

/** The plain text of a cue's tokens, not trimmed. The text between two time stamps is a word. */
export function cueOfTokens({ start, end, words: known }: CueBlock, tokens: readonly Token[]): Cue {
  let word: TimedText = { start, end, text: '' };
  const words = [word];
  for (const { time, text } of tokens) {
    if (time === undefined) word.text += text;
    else {
      word.end = Math.max(word.start, Math.min(time, end));
      words.push((word = { start: word.end, end, text: '' }));
    }
  }
  const cue = { start, end, text: plainText(tokens) };
  if (words.length === 1) return known ? { ...cue, words: known } : cue;
  return { ...cue, words: words.map((each) => ({ ...each, text: each.text.trim() })).filter(({ text }) => text) };
}

/** The cues that hold text, without their markup. */
export function cuesOfSubtitles({ blocks, format }: SubtitleFile): Cue[] {
  return blocks
    .filter(isCueBlock)
    .map((block) => cueOfTokens(block, tokenize(block.lines.join('\n'), format)))
    .map((cue) => ({ ...cue, text: cue.text.trim() }))
    .filter(({ text }) => text);
}
