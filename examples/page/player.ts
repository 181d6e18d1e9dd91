import type { Segment } from 'speaker-change';
import { type Recording, SAMPLE_RATE } from './recording.js';

/** Plays one turn at a time. */
export class Player {
  /** The turn that is playing. */
  turn?: Segment;
  private context?: AudioContext;
  private source?: AudioBufferSourceNode;
  private startedAt = 0;

  constructor(private readonly onChange: () => void) {}

  /** Where in the recording it is playing. */
  get position(): number | undefined {
    return this.turn && this.context && this.turn.start + this.context.currentTime - this.startedAt;
  }

  /** Plays `turn`, or stops it if it is playing. */
  toggle(recording: Recording, turn: Segment): void {
    const wasPlaying = this.turn === turn;
    this.stop();
    const samples = recording.read(Math.round(turn.start * SAMPLE_RATE), Math.round(turn.end * SAMPLE_RATE));
    if (wasPlaying || samples.length === 0) return;
    const context = (this.context ??= new AudioContext());
    const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
    buffer.getChannelData(0).set(samples);
    this.source = new AudioBufferSourceNode(context, { buffer });
    this.source.connect(context.destination);
    this.source.onended = () => this.stop();
    this.source.start();
    this.turn = turn;
    this.startedAt = context.currentTime;
    this.onChange();
  }

  stop(): void {
    if (!this.source) return;
    this.source.onended = null;
    this.source.stop();
    this.source = this.turn = undefined;
    this.onChange();
  }
}
