import type { DetectorEvent } from '../detector/streams.js';
import type { Segment } from '../events.js';

/** The live form of `speakerActivity`: it holds each speaker's last stretch until nothing can continue it. */
export class ActivityLines {
  private readonly held = new Map<string, Segment>();
  private open?: { time: number; speaker: string };

  constructor(private readonly write: (line: Segment) => void) {}

  push(event: DetectorEvent): void {
    if (event.type === 'start') this.open = event;
    if (event.type === 'segment') this.open = undefined;
    if (event.type !== 'segment' && event.type !== 'overlap') return;
    const { start, end, speaker } = event;
    const last = this.held.get(speaker);
    if (last && last.end < start) this.write(last);
    this.held.set(speaker, { start: last?.end === start ? last.start : start, end, speaker });
  }

  /** Writes the stretches that ended before `time`, which no later event concerns. */
  settle(time: number): void {
    for (const [speaker, line] of this.held) {
      if (line.end >= time || (speaker === this.open?.speaker && line.end === this.open.time)) continue;
      this.held.delete(speaker);
      this.write(line);
    }
  }
}
