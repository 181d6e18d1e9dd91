import type { Reporter } from '../method.js';
import { unusedNames } from './labels.js';

interface Turn {
  readonly start: number;
  end: number;
  readonly speaker: string;
}

/** Passes reports on, and notes who was said to speak when. */
export function notingTurns(report: Reporter, turns: Turn[]): Reporter {
  const close = (time: number): void => {
    const last = turns.at(-1);
    if (last?.end === Infinity) last.end = time;
  };
  return {
    ...report,
    start(time, speaker, confidence, match) {
      close(time);
      turns.push({ start: time, end: Infinity, speaker });
      report.start(time, speaker, confidence, match);
    },
    stop(time) {
      close(time);
      report.stop(time);
    },
  };
}

/** Pairs each new speaker with the old one with whom they share most time. Nobody is paired twice. */
function pairSpeakers(fresh: readonly Turn[], old: readonly Turn[]): Map<string, string> {
  const shared = new Map<string, { from: string; to: string; seconds: number }>();
  for (let i = 0, j = 0; i < fresh.length && j < old.length; fresh[i].end < old[j].end ? i++ : j++) {
    const seconds = Math.min(fresh[i].end, old[j].end) - Math.max(fresh[i].start, old[j].start);
    if (seconds <= 0) continue;
    const [from, to] = [fresh[i].speaker, old[j].speaker];
    const key = JSON.stringify([from, to]);
    shared.set(key, { from, to, seconds: seconds + (shared.get(key)?.seconds ?? 0) });
  }
  const pairs = new Map<string, string>();
  const taken = new Set<string>();
  for (const { from, to } of [...shared.values()].sort((a, b) => b.seconds - a.seconds)) {
    if (pairs.has(from) || taken.has(to)) continue;
    pairs.set(from, to);
    taken.add(to);
  }
  return pairs;
}

/** The turns that a live stream has reported. */
export type History = Turn[];

/**
 * Reports what `decode` finds, under the labels of `history`. A speaker who has no match there gets an unused label.
 * @param names Known people. Such a name says who somebody is, so it is neither replaced nor inherited.
 */
export function reportUnderOldLabels(
  decode: (report: Reporter) => void,
  history: History,
  names: readonly string[],
  report: Reporter,
): void {
  const turns: Turn[] = [];
  const replays: (() => void)[] = [];
  const rename = (speaker: string): string => {
    if (!labels.has(speaker)) labels.set(speaker, names.includes(speaker) ? speaker : nextName());
    return labels.get(speaker) ?? speaker;
  };
  const recorder: Reporter = {
    start: (time, speaker, confidence, match) =>
      replays.push(() => report.start(time, rename(speaker), confidence, match)),
    stop: (time) => replays.push(() => report.stop(time)),
    overlap: (start, end, speaker) => replays.push(() => report.overlap(start, end, rename(speaker))),
    score() {},
    settle() {},
  };
  decode(notingTurns(recorder, turns));
  const unnamed = ({ speaker }: Turn): boolean => !names.includes(speaker);
  const labels = pairSpeakers(turns.filter(unnamed), history.filter(unnamed));
  const nextName = unusedNames([...new Set(history.map(({ speaker }) => speaker)), ...names]);
  for (const replay of replays) replay();
}
