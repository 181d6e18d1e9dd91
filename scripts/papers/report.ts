import { COLOURS, element, label, picture, polyline } from '../../src/formats/drawing.js';
import { createRandom } from '../../src/models/random.js';

/** One paper's results: Markdown, and a picture of its curves. */
export interface Report {
  tables: string[];
  svg: string;
}

/** Both axes run from 0 to 1. */
export interface Chart {
  name: string;
  x: string;
  y: string;
  curves: { name: string; points: [number, number][] }[];
}

const RESAMPLES = 400;
const SURE = 0.95;

export function percent(share: number): string {
  return Number.isNaN(share) ? '-' : `${(100 * share).toFixed(1)} %`;
}

export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}

/** Bootstrap samples of the recordings, as indices. There are none if the recordings are too few to learn from. */
export function resamples(recordings: number): number[][] {
  const random = createRandom(1);
  return Array.from({ length: recordings < 5 ? 0 : RESAMPLES }, () =>
    Array.from({ length: recordings }, () => Math.floor(random() * recordings)),
  );
}

/**
 * Whether one error is lower than another, and not by the luck of which recordings there are.
 * @param leads By how much the first is lower, on each of the {@link resamples}.
 */
export function verdict(leads: readonly number[]): string {
  if (leads.length === 0) return 'too few recordings';
  if (leads.every((lead) => lead === 0)) return 'equal';
  const [lower, higher] = [1, -1].map((sign) => leads.filter((lead) => sign * lead > 0).length / leads.length);
  return lower >= SURE ? 'holds' : higher >= SURE ? 'reversed' : 'not shown';
}

/** Sums up the verdicts of named readings. Those that disagree with the commonest verdict are named. */
export function tally(verdicts: readonly [reading: string, verdict: string][]): string {
  const groups = new Map<string, string[]>();
  for (const [reading, verdict] of verdicts) groups.set(verdict, [...(groups.get(verdict) ?? []), reading]);
  return [...groups]
    .sort((a, b) => b[1].length - a[1].length)
    .map(([verdict, readings], i) => `${verdict} in ${readings.length}${i > 0 ? ` (${readings.join('; ')})` : ''}`)
    .join(', ');
}

const SIDE = 320;
const MARGIN = { left: 64, top: 40, right: 24, bottom: 52 };

function drawChart({ name, x, y, curves }: Chart): string {
  const parts = [0, 0.2, 0.4, 0.6, 0.8, 1].flatMap((share) => {
    const [at, text] = [SIDE * share, String(Math.round(100 * share))];
    return [
      element('path', { d: `M${at} 0v${SIDE}M0 ${at}h${SIDE}`, stroke: '#e3e5e8' }),
      label(at, SIDE + 16, text, { 'text-anchor': 'middle' }),
      label(-6, SIDE - at + 4, text, { 'text-anchor': 'end' }),
    ];
  });
  parts.push(
    label(0, -14, name, { 'font-size': 14, 'font-weight': 600 }),
    label(SIDE / 2, SIDE + 36, `${x}, %`, { 'text-anchor': 'middle' }),
    label(-SIDE / 2, -38, `${y}, %`, { 'text-anchor': 'middle', transform: 'rotate(-90)' }),
  );
  curves.forEach((curve, index) => {
    // The last line is dashed, so that one that it covers exactly still shows.
    const dashes = index === curves.length - 1 ? '5 4' : 'none';
    const style = { stroke: COLOURS[index], 'stroke-width': 2, 'stroke-dasharray': dashes };
    const row = 14 + 18 * index;
    parts.push(
      polyline(
        curve.points.map(([across, up]) => [SIDE * across, SIDE * (1 - up)]),
        style,
      ),
      element('path', { d: `M${SIDE - 150} ${row}h24`, ...style }),
      label(SIDE - 120, row + 4, curve.name),
    );
  });
  return parts.join('\n');
}

/** Charts in rows of two. */
export function drawCharts(name: string, charts: readonly Chart[]): string {
  const [width, height] = [MARGIN.left + SIDE + MARGIN.right, MARGIN.top + SIDE + MARGIN.bottom];
  const groups = charts.map((chart, index) => {
    const place = `translate(${(index % 2) * width + MARGIN.left} ${(index >> 1) * height + MARGIN.top})`;
    return element('g', { transform: place }, drawChart(chart));
  });
  return picture(2 * width, Math.ceil(charts.length / 2) * height, name, groups);
}
