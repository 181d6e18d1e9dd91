import { clearCanvas } from './canvas.js';
import type { Result } from './result.js';
import type { View } from './view.js';

const HEIGHT = 28;
const INSET = 6;

/** The whole recording in one strip, with a frame around what the chart shows. */
export function drawOverview(canvas: HTMLCanvasElement, result: Result, view: View, playhead: number): void {
  const { pen, width, ink, line } = clearCanvas(canvas, HEIGHT);
  const x = (time: number): number => (width * time) / view.duration;
  pen.fillStyle = line;
  pen.fillRect(0, INSET, width, HEIGHT - 2 * INSET);
  for (const { start, end, speaker } of result.turns) {
    pen.fillStyle = result.styleOf(speaker).colour;
    pen.fillRect(x(start), INSET, x(end - start), HEIGHT - 2 * INSET);
  }
  pen.fillStyle = pen.strokeStyle = ink;
  if (playhead > 0) pen.fillRect(x(playhead), 0, 1, HEIGHT);
  pen.lineWidth = 2;
  pen.roundRect(x(view.start) + 1, 1, Math.max(2, x(view.span) - 2), HEIGHT - 2, 4);
  pen.stroke();
}
