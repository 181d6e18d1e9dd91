import type { Cue, TimedText } from './cue.js';
import { checkSeconds, FormatError, isComment, type Line, quote, readLines } from './reading.js';

const CLOCK = /^(?:(\d{1,6}):)?([0-5]?\d):([0-5]?\d)(?:[.,](\d{1,9}))?$/;
const INLINE_CLOCK = /<(\d[\d:]{3,12}\.\d{3})>/;
/** Only the formats' own tags are markup. A recogniser's `<unk>` or `<laughs>` is a word. */
const VTT_TAG = /<\/?(?:[cibuv]|lang|ruby|rt|font)(?:[.\s][^<>]*)?>/gi;
const SRT_TAG = /<\/?(?:[ibus]|font(?:\s[^<>]*)?)>|\{\\[^{}]*\}/gi;
// prettier-ignore
const ENTITIES = new Map(Object.entries({
  amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00A0', lrm: '\u200E', rlm: '\u200F',
}));

/** Whether the line is meant to give a cue's times, even if it fails to. */
function isTiming(line: Line | undefined): boolean {
  const head = line?.text.slice(0, 80) ?? '';
  return (
    /^[\d:.,\s-]*-->[\d:.,\s-]*$|^\d+:\d\d[\d:.,]*\s*-->|^\d+:[\d:]+[.,]\d{3}[^\w\u2060]+\d+:\d\d/.test(head) ||
    (head.includes('-->') && /\d:\d\d[.,:]\d/.test(head))
  );
}

function parseClock(field: string, line: number): number {
  const parts = CLOCK.exec(field);
  if (!parts) throw new FormatError(`expected a time such as 00:01:02.345, got ${quote(field)}`, line);
  const [, hours = 0, minutes, seconds, fraction = 0] = parts;
  const whole = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  return checkSeconds('a time', Number(`${whole}.${fraction}`), line);
}

function expectedTiming(line: Line): FormatError {
  return new FormatError(`expected "start --> end", got ${quote(line.text)}`, line.number);
}

function parseTiming(line: Line): { start: number; end: number } {
  const sides = line.text.split('-->', 2);
  if (sides.length < 2) throw expectedTiming(line);
  const start = parseClock(sides[0].trim(), line.number);
  const end = parseClock(sides[1].trim().split(/\s/, 1)[0], line.number);
  if (end < start) throw new FormatError('the cue ends before it starts', line.number);
  return { start, end };
}

function* withNext(lines: Iterable<Line>): Generator<[Line, Line | undefined]> {
  let previous: Line | undefined;
  for (const line of lines) {
    if (previous) yield [previous, line];
    previous = line;
  }
  if (previous) yield [previous, undefined];
}

/** The cues of either format, with their markup still in. */
function readBlocks(text: string, isVtt: boolean): (TimedText & { line: number })[] {
  const blocks: (TimedText & { line: number })[] = [];
  let skipping = false;
  for (const [line, next] of withNext(readLines(text))) {
    const block = blocks.at(-1);
    // Text after a blank line still belongs to the cue, unless it is something that stands between cues.
    const between = !block || (line.afterBlank && block.text !== '');
    const opensNote: boolean =
      isVtt && (between || line.afterBlank) && /^(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)/.test(line.text);
    skipping = opensNote || (skipping && !line.afterBlank && !isTiming(line));
    if (skipping || (between && isComment(line))) {
      if (next && !skipping) next.afterBlank = true;
      continue;
    }
    if (isTiming(line)) {
      blocks.push({ ...parseTiming(line), text: '', line: line.number });
      continue;
    }
    const isCount = /^\d+$/.test(line.text);
    const below = next?.afterBlank ? undefined : next;
    const namesNextCue = isCount
      ? isTiming(line.afterBlank ? next : below)
      : isVtt && line.afterBlank && isTiming(below);
    if (namesNextCue) continue;
    if (between) {
      // What looks like a cue of its own has damaged times, and must not pass for more text of the cue before.
      const arrow = [line, below].find((candidate) => candidate?.text.includes('-->'));
      if (arrow) parseTiming(arrow);
      if (isCount || (isVtt && below)) throw expectedTiming(isCount ? (next ?? line) : line);
    }
    if (!block) throw expectedTiming(line);
    block.text += block.text ? `\n${line.text}` : line.text;
  }
  return blocks;
}

function decodeVtt(markup: string): string {
  return markup.replace(VTT_TAG, '').replace(/&(?:#(\d{1,7}|x[\da-f]{1,6})|([a-z]{2,4}));/gi, (whole, code, name) => {
    if (name) return ENTITIES.get(name as string) ?? whole;
    const point = Number(`0${code}`);
    return point > 0 && point <= 0x10ffff ? String.fromCodePoint(point) : '\uFFFD';
  });
}

/** Reads SubRip cues as plain text, without their styling. Throws a {@link FormatError} on a bad line. */
export function parseSrt(text: string): Cue[] {
  return readBlocks(text, false)
    .map(({ start, end, text }) => ({ start, end, text: text.replace(SRT_TAG, '').replaceAll('\u2060', '').trim() }))
    .filter((cue) => cue.text);
}

/**
 * Reads WebVTT cues as plain text, without their tags and settings. Time stamps inside a cue become its word times.
 * Throws a {@link FormatError} on a bad line.
 */
export function parseVtt(text: string): Cue[] {
  return readBlocks(text, true)
    .map(({ start, end, text, line }): Cue => {
      // Pieces of text alternate with the stamps between them.
      const parts = text.split(INLINE_CLOCK);
      const timeAt = (index: number): number =>
        index < 0 ? start : index < parts.length ? Math.min(end, parseClock(parts[index], line)) : end;
      const pieces: TimedText[] = [];
      for (let i = 0; i < parts.length; i += 2) {
        const from = timeAt(i - 1);
        pieces.push({ start: from, end: Math.max(from, timeAt(i + 1)), text: decodeVtt(parts[i]) });
      }
      const cue = {
        start,
        end,
        text: pieces
          .map((piece) => piece.text)
          .join('')
          .trim(),
      };
      const words = pieces.map((piece) => ({ ...piece, text: piece.text.trim() })).filter((word) => word.text);
      return pieces.length > 1 ? { ...cue, words } : cue;
    })
    .filter((cue) => cue.text);
}
