import { speakerLabel } from '../method.js';
import type { LabelSurvey } from './label-survey.js';
import { type KnownVoice, type NameMatch, nameOf, type Voice } from './naming.js';
import type { Cluster } from './piece.js';

/** What a speaker is called in the reports. A name comes with the probability that it is right. */
export interface Speaker {
  readonly name: string;
  readonly match?: number;
}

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

/** Returns a function that gives `S1`, `S2` and so on, one at each call, leaving out the names that are `taken`. */
export function unusedNames(taken: readonly string[]): () => string {
  let count = 0;
  return () => {
    while (taken.includes(speakerLabel(count))) count++;
    return speakerLabel(count++);
  };
}

/** Keeps a stream's labels, which are numbers, and says what each is called: a known name, or `S1`, `S2` and so on. */
export class Labels {
  private speakers: readonly Cluster[] = [];
  private voiceOf = (speaker: Cluster): Voice => ({
    sum: speaker.sum,
    supervector: this.survey?.supervectorOf(this.get(speaker)),
  });
  private labels = new Map<Cluster, number>();
  /** For each label, what it is called when no known voice fits, and the known name that it was called last. */
  private readonly plainNames = new Map<number, string>();
  private readonly lastNames = new Map<number, string>();
  private readonly nextName: () => string;
  /** Labels below the first belong to people who were resumed or forgotten. None from the second on was ever given. */
  private firstFree: number;
  private unused: number;

  /**
   * @param resumed The names of the labels from 0 on, which an earlier stream gave.
   * @param capacity Labels that nobody holds are used again while there are fewer speakers than this.
   * @param mostLabels Past this many, they are used again in any case.
   * @param survey Follows the voice behind each label.
   */
  constructor(
    private readonly voices: readonly KnownVoice[],
    private readonly nameThreshold: number,
    resumed: readonly string[],
    private readonly capacity: number,
    private readonly mostLabels: number,
    readonly survey?: LabelSurvey,
  ) {
    resumed.forEach((name, label) => this.plainNames.set(label, name));
    this.nextName = unusedNames([...resumed, ...voices.map(({ name }) => name)]);
    this.firstFree = this.unused = resumed.length;
  }

  /** How many speakers of the current view have a label. */
  get count(): number {
    return this.labels.size;
  }

  /**
   * Adopts a new view of who the speakers are.
   * @param voiceOf All that is known of a speaker's voice, where that is more than a live stream keeps.
   */
  update(speakers: readonly Cluster[], voiceOf = this.voiceOf): void {
    this.speakers = speakers;
    this.voiceOf = voiceOf;
    this.labels = matchLabels(speakers);
    if (speakers.length < this.capacity) return;
    // From now on a label without a holder may be that of somebody forgotten, which a newcomer must not get.
    this.firstFree = this.unused;
    const held = new Set(this.labels.values());
    this.survey?.keepOnly(held);
    for (const names of [this.plainNames, this.lastNames]) {
      for (const label of names.keys()) if (!held.has(label)) names.delete(label);
    }
  }

  get(speaker: Cluster): number | undefined {
    return this.labels.get(speaker);
  }

  /** A newcomer gets the first label that nobody holds, so one that was given by mistake is used again. */
  give(speaker: Cluster): number {
    let label = this.labels.get(speaker);
    if (label !== undefined) return label;
    const held = new Set(this.labels.values());
    const isFull = this.unused >= this.mostLabels;
    for (label = isFull ? 0 : this.firstFree; held.has(label);) label++;
    this.unused = Math.max(this.unused, label + 1);
    this.labels.set(speaker, label);
    this.survey?.forget(label);
    return label;
  }

  /** What to call a speaker now. It is not `except`, which somebody else is being called, unless profiles share that. */
  call(speaker: Cluster, except?: string): Speaker {
    const label = this.give(speaker);
    const named = this.voices.length > 0 ? this.knownName(speaker) : undefined;
    const isTaken = named?.name === except && this.voices.filter(({ name }) => name === except).length === 1;
    const called = named && !isTaken ? named : { name: this.plainName(label) };
    if (called === named) this.lastNames.set(label, called.name);
    else this.lastNames.delete(label);
    return called;
  }

  /** Every speaker who has a label, with what they were called last. */
  called(): { name: string; speaker: Cluster; voice: Voice }[] {
    return [...this.labels]
      .sort(([, a], [, b]) => a - b)
      .map(([speaker, label]) => ({
        name: this.lastNames.get(label) ?? this.plainName(label),
        speaker,
        voice: this.voiceOf(speaker),
      }));
  }

  private knownName(speaker: Cluster): NameMatch | undefined {
    const others = this.speakers.filter((other) => other !== speaker).map(this.voiceOf);
    return nameOf(this.voiceOf(speaker), others, this.voices, this.nameThreshold);
  }

  private plainName(label: number): string {
    const name = this.plainNames.get(label) ?? this.nextName();
    this.plainNames.set(label, name);
    return name;
  }
}
