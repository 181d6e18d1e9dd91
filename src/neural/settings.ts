/** The settings that were chosen on labelled recordings, not learned. Lengths are in frames. */
export const SETTINGS = {
  pieceSpeech: 0.5,
  piecePause: 2,
  pieceOnset: 0.3,
  pieceMax: 16,
  freeLoss: 1.5,
  risk: 2,
  changeCost: 1.1,
  pauseRebate: 0.35,
  onsetRebate: 0.3,
  leastCost: 0.15,
  speechLogOdds: -0.3,
  overlapLogOdds: -0.4,
  segmentGap: 10,
  window: 72,
  tw: 0, cs: 0, recall: 3,
  hopsPerLag: 4,
  piecesPerSpeaker: 5,
  fileMerge: 0,
  liveMerge: 0,
  fileDue: -1.2,
  liveDue: -0.3,
  fileWrong: 0.5,
  liveWrong: 1.5,
  fileNew: 0,
  liveNew: 0.5,
  sMerge: 3,
  sDue: 5,
};

export function thresholdsFor(
  sensitivity: number,
  isLive: boolean,
): { mergeLogOdds: number; dueLogOdds: number; wrongLogOdds: number; newSpeakerCaution: number } {
  const S = SETTINGS,
    c = 0.5 - sensitivity;
  return {
    mergeLogOdds: (isLive ? S.liveMerge : S.fileMerge) - S.sMerge * c,
    dueLogOdds: (isLive ? S.liveDue : S.fileDue) + S.sDue * c,
    wrongLogOdds: (isLive ? S.liveWrong : S.fileWrong) + S.sDue * c,
    newSpeakerCaution: isLive ? S.liveNew : S.fileNew,
  };
}
