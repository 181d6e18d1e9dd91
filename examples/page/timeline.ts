import type { Segment } from 'speaker-change';
import { Chart } from './chart.js';
import { element, setText } from './dom.js';
import { clock } from './look.js';
import { drawOverview } from './overview.js';
import type { Player } from './player.js';
import type { Study } from './study.js';
import { View } from './view.js';

/** A recording that would be drawn denser than this starts zoomed in. */
const MIN_PIXELS_PER_SECOND = 6;
const LIVE_SECONDS = 30;
/** A pointer that moves further than this drags, and does not click. */
const CLICK_PIXELS = 4;
const WHEEL_PIXELS_PER_DOUBLING = 150;

const [canvas, overview] = ['chart', 'overview'].map(element<HTMLCanvasElement>);
const [play, zoomIn, zoomOut, zoomAll] = ['play', 'zoom-in', 'zoom-out', 'zoom-all'].map(element<HTMLButtonElement>);

/** One recording's chart and overview, and the controls that move and play them. A new one takes the controls over. */
export class Timeline {
  private readonly view: View;
  private readonly chart: Chart;

  constructor(
    private readonly study: Study,
    private readonly player: Player,
    private readonly onChange: () => void,
  ) {
    const fittingSeconds = element('output').clientWidth / MIN_PIXELS_PER_SECOND;
    this.view = new View(study.recording.isLive ? LIVE_SECONDS : fittingSeconds);
    this.chart = new Chart(canvas, this.view);
    this.listenToButtons();
    this.listenToPointers();
    canvas.onkeydown = (event) => this.pressKey(event);
  }

  draw(): void {
    const { view, player } = this;
    const { analysis, result, recording } = this.study;
    const wasAtEnd = view.end >= view.duration - 0.01;
    view.duration = Math.max(recording.isLive ? LIVE_SECONDS : 1, recording.duration);
    if (player.isPlaying) view.follow(player.position);
    else if (recording.isLive && wasAtEnd) view.moveTo(Infinity);
    this.chart.draw(analysis, result, player.position);
    overview.style.marginLeft = `${this.chart.gutter}px`;
    overview.style.width = `calc(100% - ${this.chart.gutter}px)`;
    drawOverview(overview, result, view, player.position);
    setText(play, player.isPlaying ? 'Pause' : 'Play');
    setText(element('position'), clock(player.position, 1));
    setText(element('range'), `${clock(view.start)}–${clock(view.end)}`);
    zoomIn.disabled = !view.canZoomIn;
    zoomOut.disabled = zoomAll.disabled = view.isWhole;
  }

  /** The turn that is being played. */
  get playingTurn(): Segment | undefined {
    const { isPlaying, position } = this.player;
    return isPlaying
      ? this.study.result.turns.find(({ start, end }) => start <= position && position < end)
      : undefined;
  }

  toggleTurn(turn: Segment): void {
    if (turn === this.playingTurn) this.player.pause();
    else this.play(turn.start, turn.end);
  }

  private play(from: number, to?: number): void {
    const { recording } = this.study;
    this.player.play(recording, from < recording.duration ? from : 0, to);
    this.view.reveal(this.player.position);
  }

  private togglePlayback(): void {
    if (this.player.isPlaying) this.player.pause();
    else this.play(this.player.position);
  }

  private zoom(factor: number, anchor = this.player.position): void {
    this.view.zoom(factor, this.view.includes(anchor) ? anchor : undefined);
    this.onChange();
  }

  private moveTo(start: number): void {
    this.view.moveTo(start);
    this.onChange();
  }

  private listenToButtons(): void {
    play.onclick = () => this.togglePlayback();
    zoomIn.onclick = () => this.zoom(2);
    zoomOut.onclick = () => this.zoom(1 / 2);
    zoomAll.onclick = () => this.zoom(0);
  }

  private listenToPointers(): void {
    const { view, chart } = this;
    let press = { x: 0, start: 0, isDrag: false };
    canvas.onpointerdown = ({ pointerId, clientX }) => {
      canvas.setPointerCapture(pointerId);
      press = { x: clientX, start: view.start, isDrag: false };
    };
    canvas.onpointermove = ({ pointerId, clientX }) => {
      if (!canvas.hasPointerCapture(pointerId)) return;
      press.isDrag ||= Math.abs(clientX - press.x) > CLICK_PIXELS;
      if (press.isDrag) this.moveTo(press.start - (clientX - press.x) / chart.pixelsPerSecond);
    };
    canvas.onclick = ({ offsetX }) => {
      const time = chart.timeAt(offsetX);
      if (!press.isDrag && view.includes(time)) this.play(time);
    };
    canvas.onwheel = (event) => {
      const { ctrlKey, deltaX, deltaY, offsetX } = event;
      if (ctrlKey) this.zoom(2 ** (-deltaY / WHEEL_PIXELS_PER_DOUBLING), chart.timeAt(offsetX));
      else if (Math.abs(deltaX) > Math.abs(deltaY)) this.moveTo(view.start + deltaX / chart.pixelsPerSecond);
      else return;
      event.preventDefault();
    };
    overview.onpointerdown = overview.onpointermove = ({ type, pointerId, offsetX }) => {
      if (type === 'pointerdown') overview.setPointerCapture(pointerId);
      if (!overview.hasPointerCapture(pointerId)) return;
      this.moveTo((view.duration * offsetX) / overview.clientWidth - view.span / 2);
    };
  }

  private pressKey(event: KeyboardEvent): void {
    const { start, span } = this.view;
    const actions: Partial<Record<string, () => void>> = {
      ArrowLeft: () => this.moveTo(start - span / 4),
      ArrowRight: () => this.moveTo(start + span / 4),
      ' ': () => this.togglePlayback(),
    };
    const action = actions[event.key];
    if (!action || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}
