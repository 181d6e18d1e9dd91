import { checkOptions } from '../checks.js';
import type { DetectionInput } from '../events.js';
import { summarizeSpeakers } from './summary.js';
import { joinLines, toOneLine } from './writing.js';

/** Which recording a summary is about. */
export interface SummaryOptions {
  /** The recording's name, for the first column. The default is `audio`. */
  recording?: string;
}

/** The first line of a summary. */
export const SUMMARY_HEADER = 'recording,speaker,talk_seconds,share,turns,longest_turn_seconds,interruptions,match\n';

/**
 * Text as a field of CSV. An apostrophe keeps a spreadsheet from running it as a formula, also after a semicolon, at
 * which spreadsheets in many countries cut a line.
 */
function toCell(text: string): string {
  const safe = toOneLine(text).replace(/(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "'");
  return /[",;]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/**
 * Writes {@link summarizeSpeakers} as CSV, with a row for each speaker.
 *
 * @param detection What `detectSpeakerChanges` or `detectByChannel` returns.
 * @param options The recording's name.
 * @example
 * ```ts
 * import { type Detection, formatSummary } from 'speaker-change';
 *
 * declare const detection: Detection;
 * const csv = formatSummary(detection, { recording: 'call' });
 * ```
 */
export function formatSummary(detection: Omit<DetectionInput, 'changes'>, options: SummaryOptions = {}): string {
  checkOptions('formatSummary', options, ['recording']);
  const recording = toCell(options.recording ?? 'audio');
  const rows = summarizeSpeakers(detection).map(
    ({ speaker, talkTime, share, turns, longestTurn, interruptions, match }) => [
      recording,
      toCell(speaker),
      talkTime.toFixed(2),
      share.toFixed(3),
      turns,
      longestTurn.toFixed(2),
      interruptions,
      match?.toFixed(2) ?? '',
    ],
  );
  return SUMMARY_HEADER + joinLines(rows.map((row) => row.join(',')));
}
