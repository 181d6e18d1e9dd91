import { describeValue } from '../checks.js';
import { NamedError } from '../named-error.js';

/** The most characters in a label or transcript file. A day of Whisper's JSON with word times has about 30 million. */
export const MAX_TEXT_LENGTH = 64 * 2 ** 20;

/** The latest time that a label or transcript may name, in seconds: about three years. */
export const MAX_TIME = 1e8;

/** A label or transcript file that cannot be read. The message names the place and the cause. */
export class FormatError extends NamedError {
  protected static override readonly errorName = 'FormatError';
  /** The bad line, counting from 1, where the fault has one. */
  readonly line: number | undefined;

  /**
   * @param message The cause.
   * @param line The bad line, counting from 1.
   */
  constructor(message: string, line?: number) {
    super(line === undefined ? message : `line ${line}: ${message}`);
    this.line = line;
  }
}

/** A piece of the input, short enough for a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/** Refuses what cannot be a text file of ours, and drops the byte order mark. */
export function checkText(text: string): string {
  if (typeof text !== 'string') throw new TypeError(`text must be a string, got ${describeValue(text)}`);
  if (text.length > MAX_TEXT_LENGTH) {
    throw new FormatError(`the text has ${text.length} characters; the limit is ${MAX_TEXT_LENGTH}`);
  }
  if (text.includes('\0'))
    throw new FormatError('this is binary data, or UTF-16 without a byte order mark, which needs --encoding utf-16le');
  return text.replace(/^\uFEFF+/, '');
}

/** A line of a text file. */
export interface Line {
  /** Without the white space around it. */
  text: string;
  /** Counting from 1. */
  number: number;
  /** Whether a blank line, or the start of the file, comes just before. */
  afterBlank: boolean;
  /** Whether one of those blank lines does not even hold a space. */
  afterEmpty: boolean;
}

/** The lines that are not blank, whichever line ends the file has. */
export function* readLines(text: string): Generator<Line> {
  const body = checkText(text);
  const lineEnd = /\r\r\n|\r\n|\r|\n|$/g;
  let [afterBlank, afterEmpty] = [true, true];
  for (let start = 0, number = 1; start < body.length; start = lineEnd.lastIndex, number++) {
    // The mark that ends a file in DOS is no content.
    const raw = body.slice(start, lineEnd.exec(body)?.index).replaceAll('\x1a', '');
    const line = raw.trim();
    if (line) yield { text: line, number, afterBlank, afterEmpty };
    afterBlank = !line;
    afterEmpty = !line && (afterEmpty || !raw);
  }
}

/** Whether a line is a comment. A spreadsheet's error value, such as `#REF!`, is a damaged line instead. */
export function isComment({ text }: Line): boolean {
  return /^(?:#(?![A-Z/0]+[!?]\t|N\/A\t)|;|\/\/)/.test(text);
}

/** Whether a field is a number, with a decimal point or comma. */
export function isNumber(field: string): boolean {
  return /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i.test(field);
}

/** Refuses a time that no recording has. */
export function checkSeconds(what: string, seconds: number, line?: number): number {
  if (seconds >= 0 && seconds <= MAX_TIME) return Math.abs(seconds);
  throw new FormatError(`${what} must be from 0 to ${MAX_TIME} seconds, got ${seconds}`, line);
}

/** Reads a field that holds seconds. */
export function parseSeconds(what: string, field: string, line: number): number {
  if (!isNumber(field)) throw new FormatError(`${what} must be a number of seconds, got ${quote(field)}`, line);
  return checkSeconds(what, Number(field.replace(',', '.')), line);
}

/** Reads the two fields that hold a start and an end, in seconds. */
export function parseSpan(startField: string, endField: string, line: number): { start: number; end: number } {
  const start = parseSeconds('the start', startField, line);
  const end = parseSeconds('the end', endField, line);
  if (end < start) throw new FormatError(`the end, ${end}, is before the start, ${start}`, line);
  return { start, end };
}
