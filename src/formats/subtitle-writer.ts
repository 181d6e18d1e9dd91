import { checkEach, checkSpan } from '../evaluation/segments.js';
import type { Segment } from '../events.js';
import type { LabelledCue } from './cue.js';
import { escapeMarkup, formatClock, toOneLine } from './writing.js';

/** A segment, or a cue that has been given a speaker. */
export type Subtitle = Segment | LabelledCue;

const SRT_STYLES = /^(?:\{\\[^{}]*\})*/;
/** A name of the longest length, with a word joiner after each character. */
const MAX_PREFIX = 402;

/** Whether a name is one that labelling gives: S1, S2 and so on, or one of `speakers`. */
export function isOwnLabel(name: string, speakers: ReadonlySet<string>): boolean {
  return /^S[1-9]\d*$/.test(name) || speakers.has(name);
}

/** A cue's time line. It lasts at least a millisecond, since players drop a cue that lasts no time. */
export function formatTiming({ start, end }: Omit<Segment, 'speaker'>, format: 'srt' | 'vtt'): string {
  const from = Number(start.toFixed(3));
  const timing = `${formatClock(from)} --> ${formatClock(Math.max(end, from + 0.001))}`;
  return format === 'srt' ? timing.replaceAll('.', ',') : timing;
}

/** A blank line would end the cue. */
function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]/)
    .map((line) => toOneLine(line).trim())
    .filter(Boolean);
}

/** SRT has no escapes. An invisible word joiner breaks up what players would take for a tag, a style or a time line. */
export function defuseSrt(text: string): string {
  return text.replace(/<(?=[a-z/!?]|[^<>]*>)|\{(?=\\|[a-z]:)|\\(?=[Nnh])|-(?=>)/gi, '$&\u2060');
}

/** Puts WebVTT markup into a voice tag, if there is a speaker. */
export function withVoice(markup: string, speaker: string | null): string {
  // By number, because ffmpeg takes a named reference, a brace or a backslash for the end of the tag.
  const name = toOneLine(speaker ?? '')
    .trim()
    .replace(/[&<>{}\\]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return name ? `<v ${name}>${markup}</v>` : markup;
}

/** Puts `name: ` before SubRip markup, but after the style overrides that players want first. */
export function withName(markup: string, speaker: string | null): string {
  // The name is defused as if a ">" came next, since the text could close a tag that it opens.
  const name = defuseSrt(`${toOneLine(speaker ?? '').trim()}>`).replace(/(?<=-)\u2060>$|>$/, '');
  return name ? markup.replace(SRT_STYLES, (styles) => `${styles}${name}: `) : markup;
}

/** Undoes {@link withName}, if the markup starts with something that `isName` accepts. A name may hold a colon itself. */
export function splitName(
  markup: string,
  isName: (name: string) => boolean,
): { name: string; markup: string } | undefined {
  const start = SRT_STYLES.exec(markup)?.[0].length ?? 0;
  const [line] = markup.slice(start, start + MAX_PREFIX).split('\n');
  for (const { index } of line.matchAll(/: /g)) {
    const name = line.slice(0, index).replaceAll('\u2060', '');
    if (isName(name)) return { name, markup: markup.slice(0, start) + markup.slice(start + index + 2) };
  }
  return undefined;
}

/** The words of a cue, without a label that an earlier run put before them. */
function wordsOf({ text, speaker }: LabelledCue): string[] {
  const named = speaker ? splitName(text, (name) => isOwnLabel(name, new Set([speaker]))) : undefined;
  return linesOf(named?.markup ?? text);
}

/**
 * Writes WebVTT with a voice tag on each cue. A segment, which has no words, shows its speaker's name.
 *
 * @param subtitles Segments or labelled cues, with times in seconds.
 * @example
 * ```ts
 * import { formatVtt } from 'speaker-change';
 *
 * const vtt = formatVtt([{ start: 0.5, end: 2, speaker: 'Ada', text: 'Good morning.' }]);
 * ```
 */
export function formatVtt(subtitles: readonly Subtitle[]): string {
  const blocks = checkEach<Subtitle>('subtitles', subtitles, checkSpan).map((subtitle) => {
    const lines = 'text' in subtitle ? wordsOf(subtitle) : linesOf(subtitle.speaker);
    return `\n${formatTiming(subtitle, 'vtt')}\n${withVoice(lines.map(escapeMarkup).join('\n'), subtitle.speaker)}\n`;
  });
  return `WEBVTT\n${blocks.join('')}`;
}

/**
 * Writes SubRip, with `name: ` before the words. A segment shows the name alone.
 *
 * @param subtitles Segments or labelled cues, with times in seconds.
 * @example
 * ```ts
 * import { formatSrt } from 'speaker-change';
 *
 * const srt = formatSrt([{ start: 0.5, end: 2, speaker: 'Ada', text: 'Good morning.' }]);
 * ```
 */
export function formatSrt(subtitles: readonly Subtitle[]): string {
  const blocks = checkEach<Subtitle>('subtitles', subtitles, checkSpan).map((subtitle, index) => {
    const words = 'text' in subtitle ? wordsOf(subtitle).join('\n') : '';
    const text = words
      ? withName(defuseSrt(words), subtitle.speaker)
      : defuseSrt(toOneLine(subtitle.speaker ?? '').trim());
    return `${index + 1}\n${formatTiming(subtitle, 'srt')}\n${text}\n\n`;
  });
  return blocks.join('');
}
