import type { ScorePoint, Segment } from 'speaker-change';
import { type Analysis, PEAK_SECONDS } from './analysis.js';
import { clearCanvas, type Surface } from './canvas.js';
import { clock } from './look.js';
import type { Result } from './result.js';
import type { View } from './view.js';

const WAVE = 64;
const LANE = 28;
const SCORE = 56;
const AXIS = 22;
const GAP = 10;
const TICK_SECONDS = [0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800];
const PIXELS_PER_TICK = 70;
/** Lines closer together than this, on average, would hide the turns. */
const PIXELS_PER_CHANGE = 12;

/** The waveform, the lanes and the score, over the time in view. */
export class Chart {
  /** The width of the titles on the left. */
  gutter = 0;
  private surface!: Surface;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly view: View,
  ) {}

  timeAt(x: number): number {
    return this.view.start + (x - this.gutter) / this.pixelsPerSecond;
  }

  get pixelsPerSecond(): number {
    return (this.surface.width - this.gutter) / this.view.span;
  }

  draw({ peaks, scores }: Analysis, result: Result, playhead: number): void {
    const scoreTop = laneTop(Math.max(1, result.lanes.length)) + GAP;
    const bottom = scoreTop + (scores.length > 0 ? SCORE : 0);
    this.surface = clearCanvas(this.canvas, bottom + AXIS);
    const { pen, width, ink } = this.surface;
    const titles = result.lanes.map((text, lane) => ({ text, y: laneTop(lane) + LANE / 2 }));
    titles.push({ text: 'Audio', y: WAVE / 2 });
    if (scores.length > 0) titles.push({ text: 'Score', y: scoreTop + SCORE / 2 });
    this.drawTitles(titles);
    pen.rect(this.gutter, 0, width, bottom + AXIS);
    pen.clip();

    this.drawAxis(bottom);
    this.drawWave(peaks);
    this.drawChanges(result, bottom);
    for (const segment of result.detection.segments) this.drawSegment(segment, result);
    for (const overlap of result.detection.overlaps) this.drawOverlap(overlap, result);
    this.drawScore(scores, scoreTop);
    pen.fillStyle = ink;
    if (playhead > 0) pen.fillRect(this.x(playhead) - 1, 0, 2, bottom);
  }

  private drawTitles(titles: { text: string; y: number }[]): void {
    const { pen, width, faint } = this.surface;
    const room = Math.min(width / 5, Math.max(...titles.map(({ text }) => pen.measureText(text).width)));
    this.gutter = Math.ceil(room) + GAP;
    pen.fillStyle = faint;
    for (const { text, y } of titles) {
      const letters = Array.from(text);
      let shown = text;
      while (pen.measureText(shown).width > room && letters.pop()) shown = `${letters.join('')}…`;
      pen.fillText(shown, 0, y);
    }
  }

  private drawAxis(bottom: number): void {
    const { pen, width, faint, line } = this.surface;
    const step = TICK_SECONDS.find((seconds) => seconds * this.pixelsPerSecond >= PIXELS_PER_TICK) ?? 3600;
    for (let time = Math.ceil(this.view.start / step) * step; time < this.view.end; time += step) {
      const [x, label] = [Math.round(this.x(time)), clock(time, step < 1 ? 1 : 0)];
      pen.fillStyle = line;
      pen.fillRect(x, bottom, 1, AXIS - 4);
      pen.fillStyle = faint;
      if (x + 4 + pen.measureText(label).width < width) pen.fillText(label, x + 4, bottom + AXIS / 2 + 2);
    }
    pen.fillStyle = line;
    pen.fillRect(this.gutter, bottom, width, 1);
  }

  private drawWave(peaks: number[]): void {
    const { pen, width, faint } = this.surface;
    const columns = Array.from({ length: width - this.gutter }, (_, column) => {
      const [first, last] = [column, column + 1].map((x) => Math.floor(this.timeAt(this.gutter + x) / PEAK_SECONDS));
      return Math.max(...peaks.slice(first, last + 1));
    });
    const loudest = Math.max(0.05, ...columns);
    pen.fillStyle = faint;
    pen.globalAlpha = 0.6;
    columns.forEach((peak, column) => {
      const height = Math.max(1, (WAVE * peak) / loudest);
      if (peak >= 0) pen.fillRect(this.gutter + column, (WAVE - height) / 2, 1, height);
    });
    pen.globalAlpha = 1;
  }

  private drawChanges({ detection }: Result, bottom: number): void {
    const { pen, width, ink } = this.surface;
    const changes = detection.changes.filter(({ time }) => this.view.includes(time));
    if (changes.length * PIXELS_PER_CHANGE > width) return;
    pen.fillStyle = ink;
    pen.globalAlpha = 0.3;
    for (const { time } of changes) pen.fillRect(Math.round(this.x(time)), 0, 1, bottom);
    pen.globalAlpha = 1;
  }

  private drawSegment(segment: Segment, result: Result): void {
    const bar = this.traceBar(segment, result);
    if (!bar) return;
    const { pen } = this.surface;
    pen.fill();
    pen.fillStyle = 'white';
    const left = Math.max(bar.left, this.gutter) + 6;
    if (left + pen.measureText(segment.speaker).width + 6 < bar.right) pen.fillText(segment.speaker, left, bar.middle);
  }

  /** A pale bar in the second voice's lane. */
  private drawOverlap(overlap: Segment, result: Result): void {
    if (!this.traceBar(overlap, result)) return;
    const { pen } = this.surface;
    pen.stroke();
    pen.globalAlpha = 0.3;
    pen.fill();
    pen.globalAlpha = 1;
  }

  /** Sets the path and the colour of a bar, if it is in view. */
  private traceBar(span: Segment, result: Result): { left: number; right: number; middle: number } | undefined {
    if (span.end < this.view.start || span.start > this.view.end) return undefined;
    const { pen } = this.surface;
    const { lane, colour } = result.styleOf(span.speaker);
    const [left, right] = [this.x(span.start), this.x(span.end)];
    pen.fillStyle = pen.strokeStyle = colour;
    pen.beginPath();
    pen.roundRect(left, laneTop(lane) + 3, Math.max(1, right - left), LANE - 6, 4);
    return { left, right, middle: laneTop(lane) + LANE / 2 + 1 };
  }

  private drawScore(scores: ScorePoint[], top: number): void {
    let [low, high] = [Infinity, -Infinity];
    for (const { value } of scores) [low, high] = [Math.min(low, value), Math.max(high, value)];
    const { pen, width, ink } = this.surface;
    pen.beginPath();
    for (const { time, value } of scores) {
      const x = this.x(time);
      if (x > -width && x < 2 * width) pen.lineTo(x, top + (SCORE - 4) * (1 - (value - low) / (high - low || 1)));
    }
    pen.strokeStyle = ink;
    pen.stroke();
  }

  private x(time: number): number {
    return this.gutter + (time - this.view.start) * this.pixelsPerSecond;
  }
}

function laneTop(lane: number): number {
  return WAVE + GAP + lane * LANE;
}
