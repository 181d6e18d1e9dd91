import type { TimedText } from '../../formats/cue.js';
import { type CueBlock, isCueBlock, type SubtitleFile } from './blocks.js';
import { plainText, tokenize } from './markup.js';

// With --highlight_words, Whisper repeats a whole subtitle for each of its words, and underlines that word.

const UNDERLINED = /<u>([^<>]*)<\/u>/;
/** Seconds by which two cues may miss each other and still touch. */
const TOUCHING = 0.002;

const withoutUnderline = ({ lines }: CueBlock): string[] => lines.map((line) => line.replace(UNDERLINED, '$1'));
const underlineAt = ({ lines }: CueBlock): number => lines.join('\n').search(UNDERLINED);

/** Runs of cues that show one text while the underline moves on. If it goes back, the text is said again. */
function toRuns(blocks: readonly (CueBlock | string)[]): (CueBlock[] | string)[] {
  const runs: (CueBlock[] | string)[] = [];
  let reached = -1;
  for (const block of blocks) {
    const run = runs.at(-1);
    if (!isCueBlock(block)) runs.push(block);
    else {
      const at = underlineAt(block);
      const last = Array.isArray(run) ? run[run.length - 1] : undefined;
      const continues =
        last !== undefined &&
        (at > reached || (at < 0 && reached >= 0)) &&
        Math.abs(block.start - last.end) < TOUCHING &&
        withoutUnderline(last).join('\n') === withoutUnderline(block).join('\n');
      if (continues) (run as CueBlock[]).push(block);
      else runs.push([block]);
      reached = continues ? Math.max(reached, at) : at;
    }
  }
  return runs;
}

/** Makes one cue, with word times, of the cues that highlight a subtitle's words in turn. */
export function joinHighlighted(file: SubtitleFile): SubtitleFile {
  const blocks = toRuns(file.blocks).flatMap((run): (CueBlock | string)[] => {
    if (typeof run === 'string') return [run];
    const words = run.flatMap(({ start, end, lines }): TimedText[] => {
      const markup = UNDERLINED.exec(lines.join('\n'))?.[1];
      return markup ? [{ start, end, text: plainText(tokenize(markup, file.format)).trim() }] : [];
    });
    if (words.length < 2) return run;
    return [{ ...run[0], end: run[run.length - 1].end, lines: withoutUnderline(run[0]), words }];
  });
  return { ...file, blocks };
}
