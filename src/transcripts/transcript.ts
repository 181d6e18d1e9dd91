import { checkChoice } from '../checks.js';
import { checkEach, checkSpan } from '../evaluation/segments.js';
import type { Segment } from '../events.js';
import type { Cue, LabelledCue } from '../formats/cue.js';
import { formatSrt, formatVtt } from '../formats/subtitle-writer.js';
import { labelTranscript } from './labelling.js';
import { formatParagraphs } from './paragraphs.js';
import { toReadableCues } from './readable.js';
import { cuesOfEntries } from './recognisers/entries.js';
import { formatJson, formatLabelledJson } from './recognisers/json-writer.js';
import { readRecogniserJson } from './recognisers/read.js';
import { formatLabelledSubtitles, isBareWords, labelSubtitles } from './subtitles/labelled.js';
import { cuesOfSubtitles, readSubtitles } from './subtitles/read.js';

/** The formats in which a transcript is read: SubRip, WebVTT, or the JSON of a speech recogniser. */
export type TranscriptFormat = 'srt' | 'vtt' | 'json';

/** A transcript file that has been read, with all that it holds beside its words. */
export interface Transcript {
  /** Its words, as plain text with times. */
  readonly cues: Cue[];
  /** Flaws that leave it usable, such as text outside any cue. */
  readonly warnings: string[];
  /**
   * Writes the transcript with speakers added. JSON keeps its other fields, and subtitles keep their styling, settings
   * and names. Labelling the result again changes nothing.
   * @param segments Who speaks when.
   * @param format What to write. The default is the transcript's own format.
   */
  label(segments: readonly Segment[], format?: TranscriptFormat | 'text'): string;
}

const READABLE = ['srt', 'vtt', 'json'] as const;
const WRITABLE = [...READABLE, 'text'] as const;

function openJson(text: string): Transcript {
  const file = readRecogniserJson(text);
  const cues = cuesOfEntries(file.entries);
  const label: Transcript['label'] = (segments, format = 'json') =>
    format === 'json' ? formatLabelledJson(file, segments) : formatTranscript(labelTranscript(cues, segments), format);
  return { cues, warnings: [], label };
}

function openSubtitles(text: string, own: 'srt' | 'vtt'): Transcript {
  const file = readSubtitles(text, own);
  const label: Transcript['label'] = (segments, format = own) => {
    const parts = labelSubtitles(file, segments);
    if ((format === 'srt' || format === 'vtt') && !isBareWords(file))
      return formatLabelledSubtitles(parts, own, format);
    return formatTranscript(
      parts.flatMap((part) => (typeof part !== 'string' && part.cue.text ? part.cue : [])),
      format,
    );
  };
  return { cues: cuesOfSubtitles(file), warnings: file.warnings, label };
}

/**
 * Reads a transcript file, to add speakers to it and lose nothing.
 *
 * @param text The file's content.
 * @param format Its format. JSON may be that of Whisper and its dialects, Deepgram, AssemblyAI, AWS Transcribe or Vosk.
 * @throws {@link FormatError} if the text is damaged, or has a shape that is not known.
 * @example
 * ```ts
 * import { readTranscript, type Segment } from 'speaker-change';
 *
 * declare const subtitles: string;
 * declare const segments: Segment[];
 * const labelled = readTranscript(subtitles, 'vtt').label(segments);
 * ```
 */
export function readTranscript(text: string, format: TranscriptFormat): Transcript {
  const own = checkChoice('format', format, READABLE);
  return own === 'json' ? openJson(text) : openSubtitles(text, own);
}

/**
 * Reads the words of a transcript, as plain text with times. {@link readTranscript} also keeps the rest of the file.
 *
 * @param text The file's content.
 * @param format Its format.
 * @throws {@link FormatError} if the text is damaged, or has a shape that is not known.
 * @example
 * ```ts
 * import { parseTranscript } from 'speaker-change';
 *
 * const [cue] = parseTranscript('00:00:01,000 --> 00:00:02,500\nGood morning.\n', 'srt');
 * ```
 */
export function parseTranscript(text: string, format: TranscriptFormat): Cue[] {
  return readTranscript(text, format).cues;
}

/**
 * Reads SubRip cues as plain text, without their styling.
 * @param text The file's content.
 * @throws {@link FormatError} on a bad line.
 */
export function parseSrt(text: string): Cue[] {
  return parseTranscript(text, 'srt');
}

/**
 * Reads WebVTT cues as plain text, without their tags and settings. Time stamps inside a cue become its word times.
 * @param text The file's content.
 * @throws {@link FormatError} on a bad line.
 */
export function parseVtt(text: string): Cue[] {
  return parseTranscript(text, 'vtt');
}

/**
 * Reads the JSON of Whisper and its dialects, or of another recogniser that {@link readTranscript} knows.
 * @param text The file's content.
 * @throws {@link FormatError}, which names the line or the field.
 */
export function parseWhisperJson(text: string): Cue[] {
  return parseTranscript(text, 'json');
}

/**
 * Writes labelled cues. For subtitles, single words are joined and overlong cues with word times are split.
 *
 * @param cues What {@link labelTranscript} or a {@link TranscriptLabeller} returns.
 * @param format `'json'` has the shape of Whisper's, and `'text'` is paragraphs for people to read.
 * @example
 * ```ts
 * import { formatTranscript } from 'speaker-change';
 *
 * const srt = formatTranscript([{ start: 1, end: 2.5, text: 'Good morning.', speaker: 'Ada' }], 'srt');
 * ```
 */
export function formatTranscript(cues: readonly LabelledCue[], format: TranscriptFormat | 'text'): string {
  checkEach('cues', cues, checkSpan);
  if (checkChoice('format', format, WRITABLE) === 'json') return formatJson(cues);
  if (format === 'text') return formatParagraphs(cues);
  return (format === 'srt' ? formatSrt : formatVtt)(toReadableCues(cues));
}
