import { checkEach, checkSegment } from '../evaluation/segments.js';
import type { Segment } from '../events.js';
import { FormatError, isComment, parseSpan, quote, readLines } from './reading.js';
import { joinLines, toOneLine } from './writing.js';

/**
 * Writes an Audacity label track: a region for each segment.
 *
 * @param segments Who speaks when, in seconds.
 * @example
 * ```ts
 * import { formatAudacity } from 'speaker-change';
 *
 * const labels = formatAudacity([{ start: 0.5, end: 2, speaker: 'Ada' }]);
 * ```
 */
export function formatAudacity(segments: readonly Segment[]): string {
  checkEach('segments', segments, checkSegment);
  return joinLines(
    segments.map(({ start, end, speaker }) => `${start.toFixed(6)}\t${end.toFixed(6)}\t${toOneLine(speaker)}`),
  );
}

/** Start, end and text. Tabs divide them if there are two, and a spreadsheet may have quoted all three. */
function splitFields(line: string): string[] | undefined {
  const match = /^([^\t]+)\t+([^\t]+)\t(.*)$/s.exec(line) ?? /^(\S+)\s+(\S+)\s*(.*)$/s.exec(line);
  const fields = match?.slice(1).map((field) => field.trim());
  const quoted = fields?.every((field) => /^".*"$/s.test(field));
  return quoted ? fields?.map((field) => field.slice(1, -1).replaceAll('""', '"')) : fields;
}

/**
 * Reads an Audacity label track in which each region is named after its speaker. Point labels are notes, and are passed
 * over.
 *
 * @param text The file's content.
 * @throws {@link FormatError} on a bad line.
 * @example
 * ```ts
 * import { parseAudacity } from 'speaker-change';
 *
 * const segments = parseAudacity('0.5\t2\tAda\n');
 * ```
 */
export function parseAudacity(text: string): Segment[] {
  const segments: Segment[] = [];
  let firstPoint: number | undefined;
  for (const line of readLines(text)) {
    // A backslash starts the frequency range of the label above.
    if (isComment(line) || line.text.startsWith('\\')) continue;
    if (!segments.length && /^(?:start|begin)\S*(?: \S+)?\s+(?:end|stop)/i.test(line.text)) continue;
    const fields = splitFields(line.text);
    if (!fields || fields[0] === 'SPEAKER') {
      const hint = fields ? '; an RTTM file must be named *.rttm' : '';
      throw new FormatError(`expected "start end name", got ${quote(line.text)}${hint}`, line.number);
    }
    const { start, end } = parseSpan(fields[0], fields[1], line.number);
    if (end === start) firstPoint ??= line.number;
    else if (fields[2]) segments.push({ start, end, speaker: fields[2].replace(/\s+/g, ' ').normalize() });
    else throw new FormatError("the label has no text; give it the speaker's name", line.number);
  }
  if (firstPoint !== undefined && !segments.length) {
    throw new FormatError('the file has only point labels; label each turn as a region', firstPoint);
  }
  return segments;
}
