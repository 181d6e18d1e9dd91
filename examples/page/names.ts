import type { Segment } from 'speaker-change';

interface NamedVoice {
  name: string;
  speech: Segment[];
  /** How far the recording had been heard when the name was given. */
  until: number;
}

/** The names that the user has typed. Other settings give other labels, so a name belongs to speech, not to a label. */
export class Names {
  private voices: NamedVoice[] = [];

  get isEmpty(): boolean {
    return this.voices.length === 0;
  }

  /** A blank name takes the old one away. */
  set(label: string, name: string, segments: Segment[]): void {
    const old = this.match(segments).get(label);
    this.voices = this.voices.filter((voice) => voice !== old);
    const speech = segments.filter(({ speaker }) => speaker === label);
    if (name.trim()) this.voices.push({ name: name.trim(), speech, until: segments.at(-1)?.end ?? 0 });
  }

  byLabel(segments: Segment[]): Map<string, string> {
    return new Map(Array.from(this.match(segments), ([label, { name }]) => [label, name]));
  }

  /** A voice that fits no label is kept, and comes back with the settings that find it. */
  private match(segments: Segment[]): Map<string, NamedVoice> {
    const candidates = this.voices.flatMap((voice) => {
      const heard = secondsByLabel(segments, [{ start: 0, end: voice.until }]);
      return Array.from(secondsByLabel(segments, voice.speech), ([label, seconds]) => ({
        voice,
        label,
        seconds,
      })).filter(({ label, seconds }) => seconds > (heard.get(label) ?? 0) / 2);
    });
    const matches = new Map<string, NamedVoice>();
    for (const { voice, label } of candidates.sort((a, b) => b.seconds - a.seconds)) {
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
