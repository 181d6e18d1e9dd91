import type { TimedText } from '../../formats/cue.js';
import type { Timing } from './timing.js';

/** A cue as its file has it. */
export interface CueBlock extends Timing {
  /** WebVTT's cue identifier. */
  id?: string;
  /** Its lines of text, with their markup. */
  lines: string[];
  /** Its words, if their times come from elsewhere than its markup. */
  words?: TimedText[];
}

/** A subtitle file that has been cut into blocks. */
export interface SubtitleFile {
  format: 'srt' | 'vtt';
  /** The cues, and as strings the blocks between them: WebVTT's header, styles, regions and notes. */
  blocks: (CueBlock | string)[];
  warnings: string[];
}

/** Whether a block is a cue. */
export function isCueBlock(block: CueBlock | string): block is CueBlock {
  return typeof block !== 'string';
}
