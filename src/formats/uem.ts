import type { Interval } from '../evaluation/regions.js';
import { FormatError, isComment, parseSpan, quote, readLines } from './reading.js';

/**
 * Reads NIST's un-partitioned evaluation map (UEM): for each recording, by name, the parts to score.
 *
 * @param text The file's content: lines of `recording channel start end`, in seconds.
 * @throws {@link FormatError} on a bad line.
 * @example
 * ```ts
 * import { parseUem } from 'speaker-change';
 *
 * const uem = parseUem('call 1 0 300').get('call');
 * ```
 */
export function parseUem(text: string): Map<string, Interval[]> {
  const recordings = new Map<string, Interval[]>();
  for (const line of readLines(text)) {
    if (isComment(line)) continue;
    const fields = line.text.split(/\s+/, 5);
    if (fields.length < 4 || !/^[#;]/.test(fields[4] ?? ';')) {
      throw new FormatError(`expected "recording channel start end", got ${quote(line.text)}`, line.number);
    }
    const name = fields[0].normalize();
    const regions = recordings.get(name) ?? [];
    regions.push(parseSpan(fields[2], fields[3], line.number));
    recordings.set(name, regions);
  }
  return recordings;
}
