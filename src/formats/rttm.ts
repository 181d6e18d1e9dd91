import { checkOptions } from '../checks.js';
import type { Interval } from '../evaluation/regions.js';
import { checkEach, checkSegment } from '../evaluation/segments.js';
import type { Segment } from '../events.js';
import { FormatError, isComment, isNumber, type Line, parseSeconds, quote, readLines } from './reading.js';

/** Which recording an RTTM file is about. */
export interface RttmOptions {
  /** The recording's name, RTTM's second field. A reader needs it only for a file that holds several recordings. */
  recording?: string;
}

/** What an RTTM file says of one recording. */
export interface RttmRecording {
  /** Its `SPEAKER` lines, in the file's order. */
  segments: Segment[];
  /** Its `NOSCORE` lines: the parts that scoring leaves out. */
  noScore: Interval[];
}

/** The kinds of line in NIST's format that say nothing about who speaks when. */
const OTHER_TYPES = /^(?:SPKR-INFO|SEGMENT|NO_RT_METADATA|LEXEME|NON-LEX|NON-SPEECH|FILLER|EDIT|IP|SU|CB|A\/P)$/i;

/** A name as a field of RTTM or UEM holds it. */
export function toField(text: string): string {
  return text.replace(/[\s\p{Cc}]/gu, '_') || '_';
}

function checkSpeakerLine(fields: readonly string[], line: Line): void {
  if (fields[0].toUpperCase() !== 'SPEAKER') {
    throw new FormatError(`an RTTM line starts with SPEAKER, got ${quote(line.text)}`, line.number);
  }
  const isSpare = (field: string): boolean => field.toUpperCase() === '<NA>' || isNumber(field);
  if (fields.length < 8 || fields.length > 10 || !fields.slice(8).every(isSpare)) {
    const hint = fields.length < 8 ? `it has only ${fields.length} fields` : 'is there a space in a name?';
    throw new FormatError(`expected "SPEAKER file 1 start duration <NA> <NA> name <NA> <NA>"; ${hint}`, line.number);
  }
}

/**
 * Reads every recording of an RTTM file, by name.
 *
 * @param text The file's content.
 * @throws {@link FormatError} on a bad line.
 * @example
 * ```ts
 * import { parseRttmRecordings } from 'speaker-change';
 *
 * declare const rttm: string;
 * for (const [name, { segments }] of parseRttmRecordings(rttm)) console.log(name, segments.length);
 * ```
 */
export function parseRttmRecordings(text: string): Map<string, RttmRecording> {
  const recordings = new Map<string, RttmRecording>();
  for (const line of readLines(text)) {
    if (isComment(line)) continue;
    const fields = line.text.split(/\s+/, 12);
    const comment = fields.findIndex((field, index) => index > 8 && /^[#;]/.test(field));
    if (comment > 0) fields.length = comment;
    if (OTHER_TYPES.test(fields[0])) continue;
    const isNoScore = fields[0].toUpperCase() === 'NOSCORE' && fields.length >= 5;
    if (!isNoScore) checkSpeakerLine(fields, line);
    const start = parseSeconds('the start', fields[3], line.number);
    const end = start + parseSeconds('the duration', fields[4], line.number);
    const name = fields[1].normalize();
    const recording = recordings.get(name) ?? { segments: [], noScore: [] };
    recordings.set(name, recording);
    if (isNoScore) recording.noScore.push({ start, end });
    else recording.segments.push({ start, end, speaker: fields[7].normalize() });
  }
  return recordings;
}

/** The one recording of a file, or else that of the given name. */
export function pickRecording(recordings: ReadonlyMap<string, RttmRecording>, name?: string): RttmRecording {
  if (recordings.size <= 1) return [...recordings.values()].at(0) ?? { segments: [], noScore: [] };
  const chosen = name === undefined ? undefined : recordings.get(toField(name).normalize());
  if (chosen) return chosen;
  const wanted = name === undefined ? 'none was chosen' : `none is ${quote(name)}`;
  const [first, second] = recordings.keys();
  throw new FormatError(
    `the RTTM holds ${recordings.size} recordings, such as ${quote(first)} and ${quote(second)}, and ${wanted}`,
  );
}

/**
 * Reads the `SPEAKER` lines of one recording in an RTTM file, in the file's order.
 *
 * @param text The file's content.
 * @param options Which recording to read, if the file holds several.
 * @throws {@link FormatError} on a bad line.
 * @example
 * ```ts
 * import { parseRttm } from 'speaker-change';
 *
 * const segments = parseRttm('SPEAKER call 1 0.5 1.5 <NA> <NA> Ada <NA> <NA>');
 * ```
 */
export function parseRttm(text: string, options: RttmOptions = {}): Segment[] {
  checkOptions('parseRttm', options, ['recording']);
  return pickRecording(parseRttmRecordings(text), options.recording).segments;
}

/**
 * Writes RTTM, to the millisecond. White space in a name becomes `_`, and different names stay different.
 *
 * @param segments Who speaks when, in seconds. They may overlap.
 * @param options The recording's name. The default is `audio`.
 * @example
 * ```ts
 * import { formatRttm } from 'speaker-change';
 *
 * const rttm = formatRttm([{ start: 0.5, end: 2, speaker: 'Ada' }], { recording: 'call' });
 * ```
 */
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
