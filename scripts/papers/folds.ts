/** A threshold that was chosen on all sets but one. */
export interface Fold {
  threshold: number;
  /** The mean F1 on the sets that chose it. */
  tuned: number;
  /** The F1 on the set that was left out. */
  heldOut: number;
}

/** @param points For each threshold, the F1 on each set. */
export function leaveEachOut(points: Map<number, number[]>): Fold[] {
  const [first] = points.values();
  return first.map((_, left) =>
    [...points]
      .map(([threshold, scores]) => ({
        threshold,
        tuned: scores.reduce((sum, f1, set) => (set === left ? sum : sum + f1), 0) / (scores.length - 1),
        heldOut: scores[left],
      }))
      .reduce((best, fold) => (fold.tuned > best.tuned ? fold : best)),
  );
}
