import type { Detection, Segment } from 'speaker-change';

interface NamedVoice {
  name: string;
  speech: Segment[];
  /** How far the recording had been heard when the name was given. */
  until: number;
}

/** The names that the user has typed. Other settings give other labels, so a name belongs to speech, not to a label. */
export class Names {
  private voices: NamedVoice[] = [];

  get size(): number {
    return this.voices.length;
  }

  /** A blank name takes the old one away. */
  set(label: string, name: string, { segments, overlaps }: Detection): void {
    const spans = segments.concat(overlaps);
    const old = this.match(spans).get(label);
    this.voices = this.voices.filter((voice) => voice !== old);
    const speech = spans.filter(({ speaker }) => speaker === label);
    if (name.trim()) this.voices.push({ name: name.trim(), speech, until: segments.at(-1)?.end ?? 0 });
  }

  byLabel({ segments, overlaps }: Detection): Map<string, string> {
    return new Map(Array.from(this.match(segments.concat(overlaps)), ([label, { name }]) => [label, name]));
  }

  /** A voice fits a label if it makes up most of that label's speech. One that fits none is kept for other settings. */
  private match(segments: Segment[]): Map<string, NamedVoice> {
    const candidates = this.voices.flatMap((voice) => {
      const heard = secondsByLabel(segments, [{ start: 0, end: voice.until }]);
      return [...secondsByLabel(segments, voice.speech)]
        .map(([label, seconds]) => ({ voice, label, seconds, share: seconds / (heard.get(label) ?? Infinity) }))
        .filter(({ share }) => share > 1 / 2);
    });
    const matches = new Map<string, NamedVoice>();
    for (const { voice, label } of candidates.sort((a, b) => b.seconds * b.share - a.seconds * a.share)) {
      if (!matches.has(label) && ![...matches.values()].includes(voice)) matches.set(label, voice);
    }
    return matches;
  }
}

/** How long each label speaks during `spans`. */
function secondsByLabel(segments: Segment[], spans: Omit<Segment, 'speaker'>[]): Map<string, number> {
  const totals = new Map<string, number>();
  for (const { start, end, speaker } of segments) {
    for (const span of spans) {
      const seconds = Math.min(end, span.end) - Math.max(start, span.start);
      if (seconds > 0) totals.set(speaker, (totals.get(speaker) ?? 0) + seconds);
    }
  }
  return totals;
}
