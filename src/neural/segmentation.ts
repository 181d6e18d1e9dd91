import type { Path } from './alignment.js';
import { ONSET } from './frame.js';
import type { FrameLog } from './frame-log.js';
import { createPiece, isVoiced, type Piece } from './piece.js';
import { SETTINGS } from './settings.js';

/** The onset cue rises a little before a voice comes in, and peaks in the voice's first frame. */
function isOnset(frames: FrameLog, index: number, end: number): boolean {
  const onset = frames.value(index, ONSET);
  if (onset < SETTINGS.cuttingOnset || onset < frames.value(index - 1, ONSET)) return false;
  return index + 1 === end || onset > frames.value(index + 1, ONSET);
}

/**
 * Splits the speech from frame `start` to `end` into short pieces, too many rather than too few: at pauses, where a
 * voice seems to come in, and where the last alignment changes speaker.
 * @param known Pieces of an earlier call, in order. Those that come out the same are used again.
 */
export function splitIntoPieces(
  frames: FrameLog,
  start: number,
  end: number,
  path?: Path,
  known: readonly Piece[] = [],
): Piece[] {
  const pieces: Piece[] = [];
  let [first, last, next] = [-1, -1, 0];
  const close = (): void => {
    while (next < known.length && known[next].start < first) next++;
    const isKnown = next < known.length && known[next].start === first && known[next].end === last + 1;
    pieces.push(isKnown ? known[next] : createPiece(frames, first, last + 1));
    first = -1;
  };
  for (let index = start; index < end; index++) {
    if (!isVoiced(frames, index)) continue;
    if (first >= 0) {
      const isCut =
        index - last > SETTINGS.cuttingPause ||
        index - first >= SETTINGS.longestPiece ||
        (index - first > 1 && isOnset(frames, index, end)) ||
        path?.changesAt(last, index);
      if (isCut) close();
    }
    if (first < 0) first = index;
    last = index;
  }
  if (first >= 0) close();
  return pieces;
}
