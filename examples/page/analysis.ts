import type { ScorePoint, Segment, SpeakerChange } from 'speaker-change';
import { type Recording, SAMPLE_RATE } from './recording.js';
import type { Reply, Run, Settings } from './worker.js';

export const PEAK_SECONDS = 0.025;
const CHUNK = 10 * SAMPLE_RATE;

/** One pass of a method over a recording, in the worker. It follows a live recording as that grows. */
export class Analysis {
  readonly changes: SpeakerChange[] = [];
  /** The last one grows while it is open. */
  readonly segments: Segment[] = [];
  /** Runs of segments with one speaker. */
  readonly turns: Segment[] = [];
  readonly scores: ScorePoint[] = [];
  /** Each speaker's place in the order of first appearance. */
  readonly speakers = new Map<string, number>();
  /** The waveform's outline. */
  readonly peaks: number[] = [];
  done = false;
  private sent = 0;
  private waiting = false;
  private ending = false;
  private isOpen = false;
  private readonly port: MessagePort;

  constructor(
    readonly recording: Recording,
    worker: Worker,
    settings: Omit<Settings, 'sampleRate'>,
    private readonly onUpdate: () => void,
  ) {
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ ...settings, sampleRate: SAMPLE_RATE, port: port2 } satisfies Run, [port2]);
    this.port = port1;
    port1.onmessage = ({ data }) => this.receive(data);
    recording.addEventListener('grow', this.send);
    this.send();
  }

  get progress(): number {
    return this.sent / Math.max(1, this.recording.length);
  }

  cancel(): void {
    this.port.onmessage = null;
    this.port.close();
    this.recording.removeEventListener('grow', this.send);
  }

  private readonly send = (): void => {
    const isCaughtUp = this.sent === this.recording.length;
    if (this.waiting || this.done || (isCaughtUp && this.recording.stop)) return;
    this.waiting = true;
    this.ending = isCaughtUp;
    if (isCaughtUp) return this.port.postMessage(null);
    const chunk = this.recording.read(this.sent, this.sent + CHUNK);
    for (let i = 0; i < chunk.length; i++) {
      const peak = Math.floor((this.sent + i) / (PEAK_SECONDS * SAMPLE_RATE));
      this.peaks[peak] = Math.max(this.peaks[peak] ?? 0, Math.abs(chunk[i]));
    }
    this.sent += chunk.length;
    this.port.postMessage(chunk, [chunk.buffer]);
  };

  private receive({ events, settledUntil }: Reply): void {
    for (const { type, ...event } of events) {
      if (type === 'change') this.changes.push(event as SpeakerChange);
      if (type === 'score') this.scores.push(event as ScorePoint);
      if (type === 'start') this.open(event as SpeakerChange);
      if (type === 'segment') this.extend((event as Segment).end, false);
    }
    if (this.isOpen) this.extend(settledUntil, true);
    this.waiting = false;
    this.done = this.ending;
    this.send();
    this.onUpdate();
  }

  private open({ time, speaker }: { time: number; speaker: string }): void {
    if (!this.speakers.has(speaker)) this.speakers.set(speaker, this.speakers.size);
    if (this.turns.at(-1)?.speaker !== speaker) this.turns.push({ start: time, end: time, speaker });
    this.segments.push({ start: time, end: time, speaker });
    this.isOpen = true;
  }

  private extend(end: number, isOpen: boolean): void {
    const [segment, turn] = [this.segments[this.segments.length - 1], this.turns[this.turns.length - 1]];
    turn.end = segment.end = Math.max(segment.start, end);
    this.isOpen = isOpen;
  }
}
