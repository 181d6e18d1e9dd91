import { type CueBlock, isCueBlock, type SubtitleFile } from './blocks.js';
import { plainText, tokenize } from './markup.js';

// Rolling captions show a line while it is spoken, and again above the next. YouTube adds a third showing of 10 ms.

/** A cue of at most this many seconds only holds the last line on the screen. */
const MAX_HOLD = 0.05;
/** The most lines that broadcast captions show at once. */
const MAX_LINES = 4;

/** How a cue repeats the one before. */
interface Repeat {
  lines: number;
  /** Whether only a rolling caption would repeat in this way. */
  isTelling: boolean;
}

function findRepeat(cue: CueBlock, lines: readonly string[], previous: readonly string[]): Repeat {
  const isHold = cue.end - cue.start <= MAX_HOLD;
  // Any other cue has a new last line, even if the same words are said again.
  let count = Math.min(previous.length, MAX_LINES, isHold ? lines.length : lines.length - 1);
  while (count > 0 && previous.slice(-count).some((line, index) => line !== lines[index])) count--;
  const hasStamps = (line: string): boolean => /<\d[\d:]+\.\d{3}>/.test(line);
  const isTelling = count > 0 && (isHold || (!hasStamps(cue.lines[0]) && cue.lines.slice(count).some(hasStamps)));
  return { lines: Math.max(0, count), isTelling };
}

/** If the file holds rolling captions, keeps each line only where it is first shown. Any other file stays as it is. */
export function unroll(file: SubtitleFile): SubtitleFile {
  const cues = file.blocks.filter(isCueBlock);
  const texts = cues.map(({ lines }) =>
    lines.map((line) => plainText(tokenize(line, file.format)).replace(/\s+/g, ' ').trim()),
  );
  const repeats = cues.map((cue, index) => findRepeat(cue, texts[index], texts[index - 1] ?? []));
  const count = (test: (repeat: Repeat) => boolean): number => repeats.filter(test).length;
  const repeating = count(({ lines }) => lines > 0);
  // One repeat can be chance, so most cues that could repeat a line must do so.
  const candidates = cues.filter(({ lines }, index) => index > 0 && lines.length > 1).length;
  const isRolling = 2 * repeating > candidates && (repeating > 1 || count(({ isTelling }) => isTelling) > 0);
  if (!isRolling) return file;
  let index = 0;
  const blocks = file.blocks.flatMap((block) => {
    if (!isCueBlock(block)) return block;
    const lines = block.lines.slice(repeats[index++].lines);
    return lines.length > 0 ? { ...block, lines } : [];
  });
  return { ...file, blocks };
}
