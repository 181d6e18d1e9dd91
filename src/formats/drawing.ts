import { escapeMarkup } from './writing.js';

/** Paul Tol's "muted" scheme, whose colours people with colour blindness can tell apart. */
export const COLOURS = ['#332288', '#cc6677', '#117733', '#88ccee', '#882255', '#ddcc77', '#44aa99', '#aa4499'];

type Attributes = Record<string, string | number>;

/** A coordinate, to a tenth of a pixel. */
export function pixel(value: number): number {
  return Math.round(value * 10) / 10;
}

/** An SVG element. Attributes are the program's own; `children` is markup. */
export function element(name: string, attributes: Attributes, children = ''): string {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? pixel(value) : value}"`,
  );
  return `<${name}${pairs.join('')}${children ? `>${children}</${name}>` : '/>'}`;
}

/** Text, whatever characters it has. */
export function label(x: number, y: number, text: string, attributes: Attributes = {}): string {
  return element('text', { x, y, ...attributes }, escapeMarkup(text));
}

/** A tooltip for the element around it. */
export function title(text: string): string {
  return element('title', {}, escapeMarkup(text));
}

/** A line through points. */
export function polyline(points: readonly (readonly [number, number])[], attributes: Attributes): string {
  const list = points.map(([x, y]) => `${pixel(x)},${pixel(y)}`).join(' ');
  return element('polyline', { points: list, fill: 'none', 'stroke-linejoin': 'round', ...attributes });
}

/** A whole picture, on white so that it can be read on a dark page. */
export function picture(width: number, height: number, name: string, parts: readonly string[]): string {
  const frame = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}`, role: 'img' };
  const style = { 'font-family': 'system-ui, sans-serif', 'font-size': 12, fill: '#333' };
  const body = [title(name), element('rect', { width, height, fill: '#fff' }), ...parts].join('\n');
  return `${element('svg', { ...frame, ...style }, `\n${body}\n`)}\n`;
}
