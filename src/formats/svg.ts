import { checkNumber, checkOptions } from '../checks.js';
import { trueChanges } from '../evaluation/changes.js';
import { checkEach, checkSegment } from '../evaluation/segments.js';
import type { DetectionInput, ScorePoint, Segment } from '../events.js';
import type { Waveform } from './collectors.js';
import { COLOURS, element, label, picture, pixel, polyline, title } from './drawing.js';
import { describeSpeaker, formatClock } from './writing.js';

/** What to draw beside the speaker lanes. Each part is left out if it is not given. */
export interface SvgOptions {
  /** The heading. */
  recording?: string;
  /** Of the recording, in seconds. Default: to the end of whatever is drawn. */
  duration?: number;
  /** From a {@link WaveformCollector}. */
  waveform?: Waveform;
  /** The detector's `score` events, or what a {@link ScoreCollector} kept of them. */
  scores?: readonly ScorePoint[];
  /** True labels, drawn as lanes and as true changes. */
  reference?: readonly Segment[];
}

/** A band of the picture, drawn from its own top edge. */
interface Panel {
  name: string;
  height: number;
  parts: string[];
}

type Scale = (time: number) => number;

const WIDTH = 1200;
const LEFT = 130;
const RIGHT = WIDTH - 24;
const LANE = 20;
const MAX_LANES = 16;
const PANEL_GAP = 24;
const CHARACTER_WIDTH = 7;
const FOUND = { stroke: '#222', 'stroke-opacity': '0.55' };
const TRUE = { fill: '#ee7733', 'fill-opacity': '0.4' };
const MARGIN_LABEL = { 'text-anchor': 'end' };

function shorten(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : text;
}

function waveformPanel({ peaks, secondsPerPeak, duration }: Waveform, x: Scale): Panel {
  const half = 36;
  const loudest = peaks.reduce((most, peak) => Math.max(most, peak), 1e-9);
  const edge = (sign: number): string[] =>
    Array.from(peaks, (peak, index) => {
      const time = Math.min(duration, (index + 0.5) * secondsPerPeak);
      return `${pixel(x(time))},${pixel(half + sign * Math.max(0.3, (half * peak) / loudest))}`;
    });
  const points = [...edge(-1), ...edge(1).reverse()].join(' ');
  return { name: 'Audio', height: 2 * half, parts: [element('polygon', { points, fill: '#8795a5' })] };
}

/** Each speaker has a lane. If there are too many, as when every turn has a label, they share two and the bars are named. */
function lanesPanel(name: string, segments: readonly Segment[], x: Scale, overlaps: readonly Segment[] = []): Panel {
  const stretches = [...segments, ...overlaps];
  const speakers = new Map([...new Set(stretches.map(({ speaker }) => speaker))].map((speaker, i) => [speaker, i]));
  const shared = speakers.size > MAX_LANES;
  const lanes = shared ? 2 : Math.max(1, speakers.size);
  const parts = stretches.flatMap(({ start, end, speaker, match }, position) => {
    const isOverlap = position >= segments.length;
    const index = speakers.get(speaker) ?? 0;
    const [y, width] = [(index % lanes) * LANE, Math.max(0.5, x(end) - x(start))];
    const inset = isOverlap ? 6 : 2;
    const bar = {
      x: x(start),
      y: y + inset,
      width,
      height: LANE - 2 * inset,
      rx: 2,
      fill: COLOURS[index % COLOURS.length],
    };
    const tooltip = title(
      `${describeSpeaker({ speaker, match })}${isOverlap ? ', overlapping' : ''}: ${formatClock(start)} to ${formatClock(end)}`,
    );
    if (!shared) return [element('rect', bar, tooltip)];
    const fits = speaker.length * CHARACTER_WIDTH + 4 <= width;
    const pale = element('rect', { ...bar, 'fill-opacity': '0.45' }, tooltip);
    return fits ? [pale, label(x(start) + 3, y + 14, speaker, { 'font-size': 11, fill: '#000' })] : [pale];
  });
  const names = shared ? [`${speakers.size} labels`] : speakers.size ? [...speakers.keys()] : ['nobody'];
  names.forEach((text, lane) => parts.push(label(LEFT - 8, lane * LANE + 14, shorten(text, 15), MARGIN_LABEL)));
  return { name, height: lanes * LANE, parts };
}

function scorePanel(scores: readonly ScorePoint[], x: Scale): Panel {
  const height = 72;
  const points = scores.filter(({ value }) => Number.isFinite(value));
  const low = points.reduce((least, { value }) => Math.min(least, value), 0);
  const high = points.reduce((most, { value }) => Math.max(most, value), 0) || (low < 0 ? 0 : 1);
  const curve = points.map(({ time, value }) => [x(time), (height * (high - value)) / (high - low)] as const);
  const parts = [
    polyline(curve, { stroke: '#0077bb', 'stroke-width': 1.3 }),
    label(LEFT - 8, 10, String(Number(high.toPrecision(3))), MARGIN_LABEL),
    label(LEFT - 8, height, String(Number(low.toPrecision(3))), MARGIN_LABEL),
  ];
  return { name: 'Score', height, parts };
}

function timeAxis(duration: number, y: number, x: Scale): string[] {
  const steps = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800];
  const step = steps.find((seconds) => duration / seconds <= 14) ?? 3600 * Math.ceil(duration / 3600 / 14);
  return Array.from({ length: Math.floor(duration / step) + 1 }, (_, index) => {
    const time = index * step;
    const text = formatClock(time)
      .slice(duration < 3600 ? 3 : 0, step < 1 ? -2 : -4)
      .replace(/^0(?=\d)/, '');
    const tick = element('line', { x1: x(time), x2: x(time), y1: y, y2: y + 5, stroke: '#888' });
    return tick + label(x(time), y + 19, text, { 'text-anchor': 'middle' });
  });
}

/**
 * Draws a detection as a self-contained SVG picture: waveform, speaker lanes, score curve and true changes.
 *
 * @param detection What `detectSpeakerChanges` returns.
 * @param options What to draw beside the speaker lanes.
 * @example
 * ```ts
 * import { type Detection, formatSvg } from 'speaker-change';
 *
 * declare const detection: Detection;
 * const svg = formatSvg(detection, { recording: 'interview' });
 * ```
 */
export function formatSvg(detection: DetectionInput, options: SvgOptions = {}): string {
  const { changes, segments, overlaps = [] } = detection;
  checkEach('detection.segments', segments, checkSegment);
  checkEach('detection.overlaps', overlaps, checkSegment);
  checkOptions('formatSvg', options, ['recording', 'duration', 'waveform', 'scores', 'reference']);
  const { recording = 'Speaker changes', waveform, scores = [], reference } = options;
  const duration = [...segments, ...(reference ?? [])].reduce(
    (latest, { end }) => Math.max(latest, end),
    Math.max(
      0.1,
      checkNumber('duration', options.duration ?? 0, 0, 1e9),
      waveform?.duration ?? 0,
      scores.at(-1)?.time ?? 0,
    ),
  );
  const x: Scale = (time) => LEFT + ((RIGHT - LEFT) * time) / duration;
  const panels = [
    waveform && waveformPanel(waveform, x),
    lanesPanel('Speakers found', segments, x, overlaps),
    reference && lanesPanel('True speakers', reference, x),
    scores.length ? scorePanel(scores, x) : undefined,
  ].filter((panel) => panel !== undefined);
  const truth = reference && trueChanges(reference).changes;

  const parts = [label(16, 24, shorten(recording, 80), { 'font-size': 15, 'font-weight': 600 })];
  let bottom = 32;
  for (const { name, height, parts: content } of panels) {
    const band = (left: number, right: number): Record<string, number> => ({ x: left, width: right - left, height });
    const layers = [
      label(LEFT, -6, name, { 'font-weight': 600, fill: '#666' }),
      element('rect', { ...band(LEFT, RIGHT), fill: '#f4f5f7' }),
      element('g', TRUE, truth?.map(({ start, end }) => element('rect', band(x(start) - 1.5, x(end) + 1.5))).join('')),
      ...content,
      element('path', { d: changes.map(({ time }) => `M${pixel(x(time))} 0v${height}`).join(''), ...FOUND }),
    ];
    parts.push(element('g', { transform: `translate(0 ${bottom + PANEL_GAP})` }, layers.join('\n')));
    bottom += PANEL_GAP + height;
  }
  parts.push(
    ...timeAxis(duration, bottom, x),
    element('path', { d: `M${RIGHT - 140} 12v15`, ...FOUND }),
    label(RIGHT - 132, 24, `changes found: ${changes.length}`),
  );
  if (truth) {
    parts.push(
      element('rect', { x: RIGHT - 290, y: 12, width: 8, height: 15, ...TRUE }),
      label(RIGHT - 276, 24, `true changes: ${truth.length}`),
    );
  }
  return picture(WIDTH, bottom + 32, recording, parts);
}
