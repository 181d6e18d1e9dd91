import { SAMPLE_RATE } from './protocol.js';
import type { Recording } from './recording.js';

/** Audio is queued in pieces, since a copy of a long recording would be slow and large. */
const PIECE = 10 * SAMPLE_RATE;
/** Seconds in which to queue the first pieces, so that they join without a click. */
const LEAD = 0.05;

/** Plays a stretch of a recording. */
export class Player {
  private context?: AudioContext;
  private readonly sources = new Set<AudioBufferSourceNode>();
  private from = 0;
  private to = 0;
  private startsAt = 0;

  constructor(private readonly onChange: () => void) {}

  get isPlaying(): boolean {
    return this.sources.size > 0;
  }

  /** Where in the recording it is playing, or was paused. */
  get position(): number {
    if (!this.context || !this.isPlaying) return this.from;
    return Math.min(this.to, this.from + Math.max(0, this.context.currentTime - this.startsAt));
  }

  play(recording: Recording, from: number, to = recording.duration): void {
    this.pause(from);
    const context = (this.context ??= new AudioContext({ sampleRate: SAMPLE_RATE }));
    this.to = Math.min(to, recording.duration);
    this.startsAt = context.currentTime + LEAD;
    const [first, end] = [from, this.to].map((time) => Math.round(time * SAMPLE_RATE));
    const queue = (start: number): void => {
      if (start >= end) return;
      const source = sourceOf(context, recording.read(start, Math.min(end, start + PIECE)));
      source.onended = () => {
        queue(start + 2 * PIECE);
        this.sources.delete(source);
        if (!this.isPlaying) this.pause(this.to < recording.duration ? this.to : 0);
      };
      source.start(this.startsAt + (start - first) / SAMPLE_RATE);
      this.sources.add(source);
    };
    queue(first);
    queue(first + PIECE);
  }

  pause(position = this.position): void {
    for (const source of this.sources) {
      source.onended = null;
      source.stop();
    }
    this.sources.clear();
    this.from = position;
    this.onChange();
  }
}

function sourceOf(context: AudioContext, samples: Float32Array): AudioBufferSourceNode {
  const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
  buffer.getChannelData(0).set(samples);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  return source;
}
