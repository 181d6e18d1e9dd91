import type { Segment } from 'speaker-change';
import { type Analysis, PEAK_SECONDS } from './analysis.js';
import { clock, colourOf, LANES } from './look.js';

/** A recording that would be drawn denser than this scrolls. */
const MIN_PIXELS_PER_SECOND = 6;
const LIVE_SECONDS = 30;
const GUTTER = 48;
const MARGIN = 12;
const WAVE = 64;
const LANE = 28;
const SCORE = 64;
const AXIS = 22;
const GAP = 12;
const TICK_SECONDS = [0.5, 1, 2, 5, 10, 15];

/** The waveform, speaker lanes and score. The canvas covers only the visible part of a scrolling track. */
export class Chart {
  private readonly pen: CanvasRenderingContext2D;
  private readonly track: HTMLElement;
  private scale = 1;
  private width = 0;

  constructor(
    private readonly scroller: HTMLElement,
    private readonly canvas: HTMLCanvasElement,
  ) {
    this.pen = canvas.getContext('2d') as CanvasRenderingContext2D;
    this.track = canvas.parentElement as HTMLElement;
  }

  turnAt(analysis: Analysis, offsetX: number): Segment | undefined {
    const time = this.timeAt(offsetX);
    return offsetX < GUTTER ? undefined : analysis.turns.find(({ start, end }) => start <= time && time <= end);
  }

  /** Scrolls `time` into view. */
  reveal(time: number): void {
    if (this.x(time) < GUTTER || this.x(time) > this.width) this.scroller.scrollLeft = time * this.scale - GUTTER;
  }

  draw(analysis: Analysis, playhead?: number): void {
    const lanes = Math.min(LANES, Math.max(2, analysis.speakers.size));
    const scoreTop = WAVE + lanes * LANE + 2 * GAP;
    const bottom = scoreTop + SCORE;
    this.layOut(analysis, bottom + AXIS);
    const { pen } = this;
    const style = getComputedStyle(this.canvas);
    const [ink, faint, line] = ['--ink', '--faint', '--line'].map((name) => style.getPropertyValue(name));
    pen.font = `12px ${style.fontFamily}`;
    pen.textBaseline = 'middle';

    pen.fillStyle = faint;
    pen.fillText('Audio', 0, WAVE / 2);
    pen.fillText('Score', 0, scoreTop + SCORE / 2);
    if (analysis.speakers.size > LANES) pen.fillText('Voices', 0, WAVE + GAP + (lanes * LANE) / 2);
    else for (const [name, index] of analysis.speakers) pen.fillText(name, 0, WAVE + GAP + (index + 0.5) * LANE);
    pen.rect(GUTTER, 0, this.width, bottom + AXIS);
    pen.clip();

    this.drawAxis(bottom, faint, line);
    this.drawWave(analysis, faint);
    this.drawLanes(analysis);
    this.drawScore(analysis, scoreTop, ink);
    pen.fillStyle = ink;
    pen.globalAlpha = 0.45;
    for (const { time } of analysis.changes) pen.fillRect(Math.round(this.x(time)), 0, 1, bottom);
    pen.globalAlpha = 1;
    if (playhead !== undefined) pen.fillRect(this.x(playhead) - 1, 0, 2, bottom);
  }

  private layOut({ recording }: Analysis, height: number): void {
    const { scroller, canvas } = this;
    const wasAtEnd = scroller.scrollLeft + scroller.clientWidth >= scroller.scrollWidth - 2;
    const seconds = Math.max(recording.stop ? LIVE_SECONDS : 1, recording.duration);
    this.width = scroller.clientWidth;
    this.scale = Math.max(MIN_PIXELS_PER_SECOND, (this.width - GUTTER - MARGIN) / seconds);
    this.track.style.width = `${Math.floor(GUTTER + MARGIN + seconds * this.scale)}px`;
    if (recording.stop && wasAtEnd) scroller.scrollLeft = scroller.scrollWidth;
    canvas.style.width = `${this.width}px`;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    this.pen.scale(devicePixelRatio, devicePixelRatio);
  }

  private drawAxis(bottom: number, text: string, line: string): void {
    const step = TICK_SECONDS.find((seconds) => seconds * this.scale >= 70) ?? 30;
    for (let time = Math.floor(this.timeAt(GUTTER) / step) * step; this.x(time) < this.width - 40; time += step) {
      this.pen.fillStyle = line;
      this.pen.fillRect(Math.round(this.x(time)), bottom, 1, AXIS - 4);
      this.pen.fillStyle = text;
      this.pen.fillText(clock(time, step < 1 ? 1 : 0), this.x(time) + 4, bottom + AXIS / 2 + 2);
    }
    this.pen.fillStyle = line;
    this.pen.fillRect(GUTTER, bottom, this.width, 1);
  }

  private drawWave({ peaks }: Analysis, colour: string): void {
    const columns = Array.from({ length: Math.max(0, this.width - GUTTER) }, (_, column) => {
      const [first, last] = [column, column + 1].map((x) => Math.floor(this.timeAt(GUTTER + x) / PEAK_SECONDS));
      return Math.max(...peaks.slice(first, last + 1));
    });
    const loudest = Math.max(0.05, ...columns);
    this.pen.fillStyle = colour;
    this.pen.globalAlpha = 0.6;
    columns.forEach((peak, column) => {
      const height = Math.max(1, (WAVE * peak) / loudest);
      if (peak >= 0) this.pen.fillRect(GUTTER + column, (WAVE - height) / 2, 1, height);
    });
    this.pen.globalAlpha = 1;
  }

  private drawLanes({ segments, speakers }: Analysis): void {
    const { pen } = this;
    for (const { start, end, speaker } of segments) {
      const [left, right] = [this.x(start), this.x(end)];
      if (right < 0 || left > this.width) continue;
      const index = speakers.get(speaker) ?? 0;
      const top = WAVE + GAP + (index % LANES) * LANE;
      pen.fillStyle = colourOf(index);
      pen.beginPath();
      pen.roundRect(left, top + 3, Math.max(2, right - left), LANE - 6, 4);
      pen.fill();
      pen.fillStyle = 'white';
      if (right - left > pen.measureText(speaker).width + 12) pen.fillText(speaker, left + 6, top + LANE / 2 + 1);
    }
  }

  private drawScore({ scores }: Analysis, top: number, colour: string): void {
    let [low, high] = [Infinity, -Infinity];
    for (const { value } of scores) [low, high] = [Math.min(low, value), Math.max(high, value)];
    const { pen } = this;
    pen.beginPath();
    for (const { time, value } of scores) {
      const x = this.x(time);
      if (x < -this.width || x > 2 * this.width) continue;
      pen.lineTo(x, top + (SCORE - 4) * (1 - (value - low) / (high - low || 1)));
    }
    pen.strokeStyle = colour;
    pen.lineWidth = 1.5;
    pen.lineJoin = 'round';
    pen.stroke();
  }

  private x(time: number): number {
    return GUTTER + time * this.scale - this.scroller.scrollLeft;
  }

  private timeAt(x: number): number {
    return (x - GUTTER + this.scroller.scrollLeft) / this.scale;
  }
}
