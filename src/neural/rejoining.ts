import { WEIGHT } from './frame.js';
import type { Cluster } from './piece.js';
import { SETTINGS } from './settings.js';
import { similarity } from './supervector.js';
import type { Survey } from './survey.js';

/** The weight, about 15 s of speech, below which a supervector is too uncertain. */
const LEAST_WEIGHT = 100;
/** The share of a speaker's frames, at each end, that may be mistakes of the alignment. */
const STRAYS = 0.05;

/** Whether nearly all of `inner` falls in a stretch in which `outer` is all but silent. Both are frames, in order. */
function fitsInGap(inner: readonly number[], outer: readonly number[]): boolean {
  const strays = Math.floor(STRAYS * inner.length);
  const [from, to] = [inner[strays], inner[inner.length - 1 - strays]];
  const count = outer.findLastIndex((index) => index < to) - outer.findLastIndex((index) => index < from);
  return count <= STRAYS * Math.min(inner.length, outer.length);
}

const isLabelled = ({ pieces }: Cluster): boolean => pieces.some(({ label }) => label !== undefined);

/**
 * Joins the speakers that are one person on two microphones or two days, whom clustering keeps apart because their
 * embeddings differ. Two such never take turns, and their supervectors are alike. They must also be far more alike
 * than either is to anybody else, since a line or a language that many share raises all their similarities.
 * @param fewest So many speakers are left in any case.
 * @returns For each speaker who is joined with another, the whole.
 */
export function rejoin(speakers: readonly Cluster[], survey: Survey, fewest: number): Map<Cluster, Cluster> {
  const large = speakers.filter(({ sum }) => sum[WEIGHT] >= LEAST_WEIGHT).sort((a, b) => b.sum[WEIGHT] - a.sum[WEIGHT]);
  const likeness = (a: Cluster, b: Cluster): number => {
    const [first, second] = [survey.voiceOf(a).supervector, survey.voiceOf(b).supervector];
    return first && second ? similarity(first, second) : -1;
  };
  const isOnePerson = (a: Cluster, b: Cluster): boolean => {
    const [first, second] = [survey.framesOf(a), survey.framesOf(b)];
    if (isLabelled(a) && isLabelled(b)) return false;
    if (!fitsInGap(first, second) && !fitsInGap(second, first)) return false;
    const own = likeness(a, b);
    const isFurther = (other: Cluster): boolean =>
      other === a || other === b || Math.max(likeness(a, other), likeness(b, other)) < own - SETTINGS.rejoiningLead;
    return own > SETTINGS.rejoiningSimilarity && large.every(isFurther);
  };
  const wholes = new Map<Cluster, Cluster>();
  large.forEach((a, index) => {
    const b =
      speakers.length - wholes.size / 2 > fewest && large.slice(index + 1).find((other) => isOnePerson(a, other));
    if (!b) return;
    const whole = survey.join(a, b);
    wholes.set(a, whole).set(b, whole);
  });
  return wholes;
}
