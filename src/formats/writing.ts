/** `HH:MM:SS.mmm`. The hours take more digits when they need them. */
export function formatClock(seconds: number): string {
  const [whole, milliseconds] = seconds.toFixed(3).split('.');
  const total = Number(whole);
  const parts = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  return `${parts.map((part) => String(part).padStart(2, '0')).join(':')}.${milliseconds}`;
}

/** Text with a space for each run of line breaks, tabs and control codes, so it can start no line, field or escape. */
export function toOneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ');
}

/** A speaker's name for people to read, with its match score if it has one. */
export function describeSpeaker({ speaker, match }: { speaker: string; match?: number }): string {
  return toOneLine(speaker) + (match === undefined ? '' : ` (match ${match.toFixed(2)})`);
}

/** Text for WebVTT or between XML tags. */
export function escapeMarkup(text: string): string {
  return toOneLine(text)
    .replace(/[\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}

/** Ends each line. */
export function joinLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
