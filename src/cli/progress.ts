import { clearLine } from './messages.js';

const REDRAW_MS = 100;

/** Returns a function that shows a line of progress on a terminal, and does nothing elsewhere. */
export function progressLine(): (describe: () => string) => void {
  let drawnAt = -Infinity;
  return (describe) => {
    if (!process.stderr.isTTY || performance.now() - drawnAt < REDRAW_MS) return;
    drawnAt = performance.now();
    clearLine();
    process.stderr.write(describe().slice(0, (process.stderr.columns || 80) - 1));
  };
}

/** Keeps a line of progress up to date, until the returned function is called. */
export function followProgress(describe: () => string): () => void {
  const show = progressLine();
  show(describe);
  const timer = setInterval(show, REDRAW_MS, describe).unref();
  return () => {
    clearInterval(timer);
    clearLine();
  };
}

/** Seconds of audio, as progress shows them. */
export function minutesHeard(seconds: number): string {
  return `${(seconds / 60).toFixed(1)} min of audio`;
}
