import { checkOptions } from '../checks.js';
import { checkEach, checkSegment } from '../evaluation/segments.js';
import type { Segment } from '../events.js';
import { FormatError, isComment, isNumber, parseSeconds, quote, readLines } from './reading.js';

export interface RttmOptions {
  /** The recording's name, RTTM's second field. A reader needs it only for a file that holds several recordings. */
  recording?: string;
}

/** The kinds of line in NIST's format that say nothing about who speaks when. */
const OTHER_TYPES =
  /^(?:SPKR-INFO|SEGMENT|NOSCORE|NO_RT_METADATA|LEXEME|NON-LEX|NON-SPEECH|FILLER|EDIT|IP|SU|CB|A\/P)$/i;

function toField(text: string): string {
  return text.replace(/[\s\p{Cc}]/gu, '_') || '_';
}

/** Reads the `SPEAKER` lines of an RTTM file, in the file's order. Throws a {@link FormatError} on a bad line. */
export function parseRttm(text: string, options: RttmOptions = {}): Segment[] {
  checkOptions('parseRttm', options, ['recording']);
  const recordings = new Map<string, Segment[]>();
  for (const line of readLines(text)) {
    if (isComment(line)) continue;
    const fields = line.text.split(/\s+/, 12);
    const comment = fields.findIndex((field, index) => index > 8 && /^[#;]/.test(field));
    if (comment > 0) fields.length = comment;
    if (OTHER_TYPES.test(fields[0])) continue;
    if (fields[0].toUpperCase() !== 'SPEAKER') {
      throw new FormatError(`an RTTM line starts with SPEAKER, got ${quote(line.text)}`, line.number);
    }
    const isSpare = (field: string): boolean => field.toUpperCase() === '<NA>' || isNumber(field);
    if (fields.length < 8 || fields.length > 10 || !fields.slice(8).every(isSpare)) {
      const hint = fields.length < 8 ? `it has only ${fields.length} fields` : 'is there a space in a name?';
      throw new FormatError(`expected "SPEAKER file 1 start duration <NA> <NA> name <NA> <NA>"; ${hint}`, line.number);
    }
    const start = parseSeconds('the start', fields[3], line.number);
    const end = start + parseSeconds('the duration', fields[4], line.number);
    const segments = recordings.get(fields[1]) ?? [];
    segments.push({ start, end, speaker: fields[7].normalize() });
    recordings.set(fields[1], segments);
  }
  if (recordings.size <= 1) return [...recordings.values()].flat();
  const chosen = options.recording === undefined ? undefined : recordings.get(toField(options.recording));
  if (chosen) return chosen;
  const wanted = options.recording === undefined ? 'none was chosen' : `none is ${quote(options.recording)}`;
  const [first, second] = recordings.keys();
  throw new FormatError(
    `the RTTM holds ${recordings.size} recordings, such as ${quote(first)} and ${quote(second)}, and ${wanted}`,
  );
}

/** Writes RTTM, to the millisecond. White space in a name becomes `_`, and different names stay different. */
export function formatRttm(segments: readonly Segment[], options: RttmOptions = {}): string {
  checkEach('segments', segments, checkSegment);
  checkOptions('formatRttm', options, ['recording']);
  const recording = toField(options.recording ?? 'audio');
  const fields = new Map<string, string>();
  const taken = new Set(segments.map(({ speaker }) => speaker));
  for (const speaker of [...taken]) {
    let field = toField(speaker);
    while (field !== speaker && taken.has(field)) field += '_';
    taken.add(field);
    fields.set(speaker, field);
  }
  return segments
    .map(({ start, end, speaker }) => {
      // Both ends are rounded, not the duration, so that segments that touch go on touching.
      const duration = (Number(end.toFixed(3)) - Number(start.toFixed(3))).toFixed(3);
      return `SPEAKER ${recording} 1 ${start.toFixed(3)} ${duration} <NA> <NA> ${fields.get(speaker)} <NA> <NA>\n`;
    })
    .join('');
}
