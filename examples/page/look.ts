/** Dark enough for white text, and far apart in hue. */
const COLOURS = ['#2563eb', '#c2410c', '#0f8060', '#9333ea', '#be185d', '#0e7490', '#8a6a00', '#57606f'];
/** Steps of this many degrees never come back to a hue. */
const GOLDEN_ANGLE = 137.508;

export function colourOf(index: number): string {
  return COLOURS[index] ?? `oklch(${index % 2 ? 0.56 : 0.44} 0.15 ${(index * GOLDEN_ANGLE) % 360})`;
}

/** Such as `1:05`, or `1:05.3` with one decimal. */
export function clock(seconds: number, decimals = 0): string {
  const rounded = Number(seconds.toFixed(decimals));
  return `${Math.floor(rounded / 60)}:${(rounded % 60).toFixed(decimals).padStart(decimals ? 3 + decimals : 2, '0')}`;
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}
