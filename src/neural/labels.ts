import type { Cluster } from './piece.js';

/**
 * Matches the speakers of the current view to the labels that were committed, so that a revision renames nobody
 * without need. A label goes to the speaker who holds most of its frames, and nobody gets two.
 */
export function matchLabels(speakers: readonly Cluster[]): Map<Cluster, number> {
  const claims: { speaker: Cluster; label: number; frames: number }[] = [];
  for (const speaker of speakers) {
    const first = claims.length;
    for (const { label, labelledFrames } of speaker.pieces) {
      if (label === undefined) continue;
      let at = first;
      while (at < claims.length && claims[at].label !== label) at++;
      (claims[at] ??= { speaker, label, frames: 0 }).frames += labelledFrames;
    }
  }
  const labels = new Map<Cluster, number>();
  const taken = new Set<number>();
  for (const { speaker, label } of claims.sort((a, b) => b.frames - a.frames)) {
    if (labels.has(speaker) || taken.has(label)) continue;
    labels.set(speaker, label);
    taken.add(label);
  }
  return labels;
}
