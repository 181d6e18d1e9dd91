import { isComment, type Line, quote, readLines } from '../../formats/reading.js';
import type { SubtitleFile } from './blocks.js';
import { expectedTiming, isTiming, parseTiming } from './timing.js';

const SIGNATURE = /^WEBVTT(?:\s|$)/;
const STARTS_WITH_TIME = /^\d+:[\d:]{2,9}[.,]\d/;
const NOT_A_CUE = /^(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)/;

/**
 * Groups lines as the W3C's parser does. An empty line ends a block, and so does a time line that cannot be the
 * block's own. A line of spaces does not, except between a cue's text and the identifier of the next cue.
 */
function toBlocks(lines: readonly Line[]): Line[][] {
  // In a double-spaced file no two lines touch, so an empty line says nothing.
  const isDoubleSpaced = lines.every((line) => line.afterEmpty);
  const blocks: Line[][] = [];
  for (const [index, line] of lines.entries()) {
    const block = blocks.at(-1) ?? [];
    const next = lines.at(index + 1);
    const timingAt = block.slice(0, 2).findIndex(isTiming);
    const hasText = timingAt >= 0 && block.length > timingAt + 1;
    const isAfter = (other?: Line): boolean =>
      other !== undefined && other.number - line.number <= (isDoubleSpaced ? 2 : 1);
    const isGap = isDoubleSpaced ? line.number - (lines[index - 1]?.number ?? 0) > 2 : line.afterEmpty;
    const isIdentifier =
      line.afterBlank && !isDoubleSpaced && isTiming(next) && isAfter(next) && (hasText || timingAt < 0);
    const followsIdentifier = block.length === 1 && timingAt < 0 && !SIGNATURE.test(block[0].text);
    if (index === 0 || isGap || isIdentifier || (isTiming(line) && !followsIdentifier)) blocks.push([line]);
    else block.push(line);
  }
  return blocks;
}

/**
 * Cuts WebVTT into blocks. Text outside any cue is passed over, as players do, with a warning. Where a player would
 * drop a cue for its damaged times, the file is refused, since words would be lost.
 */
export function readWebVtt(text: string): SubtitleFile {
  const file: SubtitleFile = { format: 'vtt', blocks: [], warnings: [] };
  const strays: Line[] = [];
  const blocks = toBlocks([...readLines(text)]);
  for (const block of blocks) {
    const isNote = NOT_A_CUE.test(block[0].text) || isComment(block[0]);
    const timingAt = block.slice(0, 2).findIndex((line) => isTiming(line) || (!isNote && line.text.includes('-->')));
    const texts = block.map((line) => line.text);
    if (timingAt >= 0) {
      const id = timingAt === 1 ? texts[0] : undefined;
      file.blocks.push({ ...parseTiming(block[timingAt]), id, lines: texts.slice(timingAt + 1) });
      continue;
    }
    const damaged = block === blocks[0] ? block[0] : block.slice(0, 2).find((line) => STARTS_WITH_TIME.test(line.text));
    if (!isNote && damaged) throw expectedTiming(damaged);
    if (!isNote) strays.push(block[0]);
    // As a note, it is kept in a file that stays valid.
    file.blocks.push(`${NOT_A_CUE.test(texts[0]) ? '' : 'NOTE '}${texts.join('\n')}`);
  }
  if (strays.length > 0) {
    const others = strays.length > 1 ? `, nor are ${strays.length - 1} more blocks` : '';
    file.warnings.push(`line ${strays[0].number}: ${quote(strays[0].text)} is not part of a cue${others}`);
  }
  const [header] = file.blocks;
  if (typeof header !== 'string' || !SIGNATURE.test(header)) file.blocks.unshift('WEBVTT');
  return file;
}
