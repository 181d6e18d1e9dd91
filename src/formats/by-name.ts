import { checkChoice, checkOptions } from '../checks.js';
import { speakerActivity } from '../evaluation/activity.js';
import { checkEach, checkSegment, checkSpan } from '../evaluation/segments.js';
import type { DetectionInput, Segment } from '../events.js';
import { formatAudacity, parseAudacity } from './audacity.js';
import type { Cue, LabelledCue } from './cue.js';
import { formatRttm, parseRttm, type RttmOptions } from './rttm.js';
import { parseSrt, parseVtt } from './subtitle-reader.js';
import { formatSrt, formatVtt } from './subtitle-writer.js';
import { formatSvg, type SvgOptions } from './svg.js';
import { formatText, formatTranscriptText } from './text.js';
import { formatTextGrid } from './textgrid.js';
import { formatWhisperJson, parseWhisperJson } from './whisper.js';

/** The formats that a detection can be written in, each with its file extension. */
export const OUTPUT_EXTENSIONS = {
  text: 'txt',
  json: 'json',
  rttm: 'rttm',
  vtt: 'vtt',
  srt: 'srt',
  audacity: 'txt',
  textgrid: 'TextGrid',
  svg: 'svg',
} as const;

export type OutputFormat = keyof typeof OUTPUT_EXTENSIONS;
export type LabelFormat = 'rttm' | 'audacity';
export type TranscriptFormat = 'srt' | 'vtt' | 'json';

function pick<Name extends string, T>(format: Name, choices: Record<Name, T>): T {
  return choices[checkChoice('format', format, Object.keys(choices) as Name[])];
}

/**
 * Writes a detection in the named format.
 * @param context What is known of the recording. RTTM uses `recording`, TextGrid `duration`, and SVG all of it.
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
  })();
}

/** Reads reference labels in the named format. */
export function parseLabels(text: string, format: LabelFormat, options: RttmOptions = {}): Segment[] {
  return pick(format, { rttm: () => parseRttm(text, options), audacity: () => parseAudacity(text) })();
}

/** Reads a transcript in the named format; `'json'` is Whisper's. */
export function parseTranscript(text: string, format: TranscriptFormat): Cue[] {
  return pick(format, { srt: parseSrt, vtt: parseVtt, json: parseWhisperJson })(text);
}

/** Writes a labelled transcript in the named format. */
export function formatTranscript(cues: readonly LabelledCue[], format: TranscriptFormat | 'text'): string {
  checkEach('cues', cues, checkSpan);
  return pick(format, { srt: formatSrt, vtt: formatVtt, json: formatWhisperJson, text: formatTranscriptText })(cues);
}
