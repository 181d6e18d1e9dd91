import { checkEach, checkSpan } from '../evaluation/segments.js';
import type { Segment } from '../events.js';
import type { LabelledCue } from './cue.js';
import { escapeMarkup, formatClock, toOneLine } from './writing.js';

/** A segment, or a cue that has been given a speaker. */
export type Subtitle = Segment | LabelledCue;

/** Players drop a cue that lasts no time, and its words with it. */
function timing({ start, end }: Subtitle): string {
  const from = Number(start.toFixed(3));
  return `${formatClock(from)} --> ${formatClock(Math.max(end, from + 0.001))}`;
}

/** A blank line would end the cue. */
function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]/)
    .map((line) => toOneLine(line).trim())
    .filter(Boolean);
}

/** SRT has no escapes. An invisible word joiner breaks up what players would take for a tag, a style or a time line. */
function defuseSrt(line: string): string {
  return line.replace(/<(?=[a-z/!?]|[^<>]*>)|\{(?=\\|[a-z]:)|\\(?=[Nnh])|-(?=>)/gi, '$&\u2060');
}

/** By number, because ffmpeg takes a named reference, a brace or a backslash for the end of the tag. */
function escapeVoice(name: string): string {
  return toOneLine(name)
    .trim()
    .replace(/[&<>{}\\]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** Writes WebVTT with a voice tag on each cue. A segment, which has no words, shows its speaker's name. */
export function formatVtt(subtitles: readonly Subtitle[]): string {
  const blocks = checkEach<Subtitle>('subtitles', subtitles, checkSpan).map((subtitle) => {
    const text = linesOf('text' in subtitle ? subtitle.text : subtitle.speaker)
      .map(escapeMarkup)
      .join('\n');
    const voice = escapeVoice(subtitle.speaker ?? '');
    return `\n${timing(subtitle)}\n${voice ? `<v ${voice}>${text}</v>` : text}\n`;
  });
  return `WEBVTT\n${blocks.join('')}`;
}

/** Writes SubRip, with `name: ` before the words. A segment shows the name alone. */
export function formatSrt(subtitles: readonly Subtitle[]): string {
  const blocks = checkEach<Subtitle>('subtitles', subtitles, checkSpan).map((subtitle, index) => {
    const parts = [toOneLine(subtitle.speaker ?? ''), 'text' in subtitle ? linesOf(subtitle.text).join('\n') : ''];
    const text = defuseSrt(linesOf(parts.filter(Boolean).join(': ')).join('\n'));
    return `${index + 1}\n${timing(subtitle).replaceAll('.', ',')}\n${text}\n\n`;
  });
  return blocks.join('');
}
