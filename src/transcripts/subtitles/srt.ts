import { isComment, readLines } from '../../formats/reading.js';
import type { CueBlock, SubtitleFile } from './blocks.js';
import { expectedTiming, isTiming, parseTiming } from './timing.js';

/** Cuts SubRip into cues. The format has no standard, so cue numbers and blank lines are optional. */
export function readSrt(text: string): SubtitleFile {
  const blocks: CueBlock[] = [];
  const lines = [...readLines(text)];
  for (const [index, line] of lines.entries()) {
    const [block, next] = [blocks.at(-1), lines.at(index + 1)];
    // Text after a blank line still belongs to the cue, unless it is something that stands between cues.
    const isBetween = !block || (line.afterBlank && block.lines.length > 0);
    const below = next?.afterBlank ? undefined : next;
    const isNumber = /^\d+$/.test(line.text);
    if (isBetween && isComment(line)) {
      if (next) next.afterBlank = true;
    } else if (isTiming(line)) {
      blocks.push({ ...parseTiming(line), lines: [] });
    } else if (!isNumber || !isTiming(line.afterBlank ? next : below)) {
      // What looks like a cue of its own has damaged times, and must not pass for more text of the cue before.
      const arrow = isBetween && [line, below].find((candidate) => candidate?.text.includes('-->'));
      if (arrow) parseTiming(arrow);
      if (isBetween && isNumber) throw expectedTiming(next ?? line);
      if (!block) throw expectedTiming(line);
      block.lines.push(line.text);
    }
  }
  return { format: 'srt', blocks, warnings: [] };
}
