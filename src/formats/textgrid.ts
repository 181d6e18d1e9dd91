import { reportedChanges } from '../evaluation/changes.js';
import type { Segment } from '../events.js';
import { toTimeline } from './timeline.js';
import { joinLines, toOneLine } from './writing.js';

function quoted(text: string): string {
  return `"${toOneLine(text).replaceAll('"', '""')}"`;
}

/**
 * Writes a Praat TextGrid with an interval tier, `speaker`, and a point tier, `change`.
 *
 * @param segments Who speaks when, in seconds.
 * @param duration Of the recording, in seconds. The grid ends there, or with the last segment if that is later.
 * @example
 * ```ts
 * import { formatTextGrid } from 'speaker-change';
 *
 * const grid = formatTextGrid([{ start: 0.5, end: 2, speaker: 'Ada' }], 60);
 * ```
 */
export function formatTextGrid(segments: readonly Segment[], duration = 0): string {
  const round = (time: number): number => Number(time.toFixed(6));
  const intervals: Segment[] = [];
  // Praat wants intervals that fill the tier, none of them empty.
  const fillTo = (time: number, speaker: string): void => {
    const start = intervals.at(-1)?.end ?? 0;
    if (round(time) > start) intervals.push({ start, end: round(time), speaker });
  };
  for (const { start, end, speaker } of toTimeline(segments)) {
    fillTo(start, '');
    fillTo(end, speaker);
  }
  fillTo(Math.max(duration, 0.001), '');
  const span = ['xmin = 0', `xmax = ${intervals[intervals.length - 1].end}`];
  const block = (title: string, lines: string[]): string[] => [`${title}:`, ...lines.map((line) => `    ${line}`)];
  const tier = (type: string, name: string, unit: string, items: string[][]): string[] => [
    `class = "${type}"`,
    `name = "${name}"`,
    ...span,
    `${unit}: size = ${items.length}`,
    ...items.flatMap((lines, index) => block(`${unit} [${index + 1}]`, lines)),
  ];
  const turns = intervals.map((turn) => [
    `xmin = ${turn.start}`,
    `xmax = ${turn.end}`,
    `text = ${quoted(turn.speaker)}`,
  ]);
  const points = reportedChanges(segments).map((time) => [`number = ${round(time)}`, 'mark = ""']);
  return joinLines([
    'File type = "ooTextFile"',
    'Object class = "TextGrid"',
    '',
    ...span,
    'tiers? <exists>',
    'size = 2',
    ...block('item []', [
      ...block('item [1]', tier('IntervalTier', 'speaker', 'intervals', turns)),
      ...block('item [2]', tier('TextTier', 'change', 'points', points)),
    ]),
  ]);
}
