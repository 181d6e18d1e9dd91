import { checkChoice, checkOptions } from '../checks.js';
import { speakerActivity } from '../evaluation/activity.js';
import { checkEach, checkSegment } from '../evaluation/segments.js';
import type { DetectionInput, Segment } from '../events.js';
import { formatAudacity, parseAudacity } from './audacity.js';
import { formatRttm, parseRttm, type RttmOptions } from './rttm.js';
import { formatSrt, formatVtt } from './subtitle-writer.js';
import { formatSummary } from './summary-csv.js';
import { formatSvg, type SvgOptions } from './svg.js';
import { formatText } from './text.js';
import { formatTextGrid } from './textgrid.js';

/** The formats that a detection can be written in, each with its file extension. */
export const OUTPUT_EXTENSIONS = {
  /** A table for people to read. */
  text: 'txt',
  /** The detection itself. */
  json: 'json',
  /** NIST's Rich Transcription Time Marked format. */
  rttm: 'rttm',
  /** WebVTT subtitles. */
  vtt: 'vtt',
  /** SubRip subtitles. */
  srt: 'srt',
  /** An Audacity label track. */
  audacity: 'txt',
  /** A Praat TextGrid. */
  textgrid: 'TextGrid',
  /** A picture. */
  svg: 'svg',
  /** Each speaker's talk time, turns and interruptions, as CSV. */
  summary: 'csv',
} as const;

/** The formats that {@link formatDetection} writes. */
export type OutputFormat = keyof typeof OUTPUT_EXTENSIONS;
/** The formats that {@link parseLabels} reads. */
export type LabelFormat = 'rttm' | 'audacity';

function pick<Name extends string, T>(format: Name, choices: Record<Name, T>): T {
  return choices[checkChoice('format', format, Object.keys(choices) as Name[])];
}

/**
 * Writes a detection in the named format.
 *
 * @param detection What `detectSpeakerChanges` returns.
 * @param format What to write.
 * @param context What is known of the recording. RTTM and the summary use `recording`, TextGrid `duration`, and SVG all.
 * @example
 * ```ts
 * import { type Detection, formatDetection } from 'speaker-change';
 *
 * declare const detection: Detection;
 * const rttm = formatDetection(detection, 'rttm', { recording: 'interview' });
 * ```
 */
export function formatDetection(detection: DetectionInput, format: OutputFormat, context: SvgOptions = {}): string {
  checkOptions('formatDetection', context, ['recording', 'duration', 'waveform', 'scores', 'reference']);
  const { changes, segments, overlaps = [] } = detection;
  checkEach('detection.segments', segments, checkSegment);
  return pick<OutputFormat, () => string>(format, {
    text: () => formatText(detection),
    json: () => `${JSON.stringify({ changes, segments, overlaps }, null, 2)}\n`,
    rttm: () => formatRttm(speakerActivity(detection), { recording: context.recording }),
    vtt: () => formatVtt(segments),
    srt: () => formatSrt(segments),
    audacity: () => formatAudacity(segments),
    textgrid: () => formatTextGrid(segments, context.duration ?? context.waveform?.duration),
    svg: () => formatSvg(detection, context),
    summary: () => formatSummary(detection, { recording: context.recording }),
  })();
}

/**
 * Reads reference labels in the named format.
 * @param text The file's content.
 * @param format Its format.
 * @param options Which recording to read from RTTM that holds several.
 * @throws {@link FormatError} on a bad line.
 */
export function parseLabels(text: string, format: LabelFormat, options: RttmOptions = {}): Segment[] {
  return pick(format, { rttm: () => parseRttm(text, options), audacity: () => parseAudacity(text) })();
}
