import { checkSeconds, FormatError, type Line, quote } from '../../formats/reading.js';

const CLOCK = /^(?:(\d{1,6}):)?([0-5]?\d):([0-5]?\d)(?:[.,](\d{1,9}))?$/;

/** What a cue's time line says. Times are in seconds. */
export interface Timing {
  start: number;
  end: number;
  /** What follows the times: WebVTT's cue settings, or SubRip's coordinates. */
  settings: string;
}

/** Whether the line is meant to give a cue's times, even if it fails to. */
export function isTiming(line: Line | undefined): boolean {
  const head = line?.text.slice(0, 80) ?? '';
  return (
    /^[\d:.,\s-]*-->[\d:.,\s-]*$|^\d+:\d\d[\d:.,]*\s*-->|^\d+:[\d:]+[.,]\d{3}[^\w\u2060]+\d+:\d\d/.test(head) ||
    (head.includes('-->') && /\d:\d\d[.,:]\d/.test(head))
  );
}

/** The seconds of a time such as 01:02.345, or `undefined` if it is not one. */
export function clockSeconds(field: string): number | undefined {
  const parts = CLOCK.exec(field);
  if (!parts) return undefined;
  const [, hours = 0, minutes, seconds, fraction = 0] = parts;
  return Number(`${Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)}.${fraction}`);
}

function parseClock(field: string, line: number): number {
  const seconds = clockSeconds(field);
  if (seconds === undefined) throw new FormatError(`expected a time such as 00:01:02.345, got ${quote(field)}`, line);
  return checkSeconds('a time', seconds, line);
}

/** The error for a line that should have given a cue's times. */
export function expectedTiming(line: Line): FormatError {
  return new FormatError(`expected "start --> end", got ${quote(line.text)}`, line.number);
}

/** Reads a time line. Recognisers now and then put an end before its start, and such a cue ends where it starts. */
export function parseTiming(line: Line): Timing {
  const sides = line.text.split('-->', 2);
  if (sides.length < 2) throw expectedTiming(line);
  const [clock, ...settings] = sides[1].trim().split(/\s+/);
  const start = parseClock(sides[0].trim(), line.number);
  return { start, end: Math.max(start, parseClock(clock, line.number)), settings: settings.join(' ') };
}
