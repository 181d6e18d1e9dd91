import type { Detection, ScorePoint } from 'speaker-change';
import { type Question, type Reply, SAMPLE_RATE, type Settings } from './protocol.js';
import type { Recording } from './recording.js';
import type { WorkerLink } from './worker-link.js';

export const PEAK_SECONDS = 0.025;
const CHUNK = 10 * SAMPLE_RATE;

/** Feeds a recording to the worker, and holds what was found. It follows a live recording as that grows. */
export class Analysis {
  /** Replaced, never changed. */
  detection: Detection = { changes: [], segments: [], overlaps: [] };
  readonly scores: ScorePoint[] = [];
  /** The waveform's outline. */
  readonly peaks: number[] = [];
  failure?: string;
  private sent = 0;
  private unanswered?: Question;
  /** The settings of the last final result. */
  private finishedWith?: Settings;

  constructor(
    readonly recording: Recording,
    private settings: Settings,
    private readonly worker: WorkerLink,
    private readonly onUpdate: () => void,
  ) {
    worker.start(settings, recording.isLive, (reply) => this.receive(reply));
    recording.addEventListener('grow', this.send);
    this.send();
  }

  /** The classical methods only find changes. */
  get knowsVoices(): boolean {
    return this.settings.method === 'neural';
  }

  /** Whether there is a result for the whole recording, though perhaps for earlier settings. */
  get hasResult(): boolean {
    return this.finishedWith !== undefined;
  }

  get isDone(): boolean {
    return this.finishedWith === this.settings;
  }

  get progress(): number {
    return this.sent / Math.max(1, this.recording.length);
  }

  /** Takes other settings if they need no new pass over the audio, and returns whether it did. */
  retune(settings: Settings): boolean {
    if (!this.knowsVoices || settings.method !== 'neural' || this.recording.isLive || this.failure) return false;
    this.settings = settings;
    this.send();
    return true;
  }

  cancel(): void {
    this.recording.removeEventListener('grow', this.send);
  }

  /** One question at a time, so that a dragged slider builds no queue. */
  private readonly send = (): void => {
    const isCaughtUp = this.sent === this.recording.length;
    if (this.unanswered || this.failure || this.isDone || (isCaughtUp && this.recording.isLive)) return;
    this.unanswered = isCaughtUp ? this.settings : this.nextChunk();
    this.worker.ask(this.unanswered);
  };

  private nextChunk(): Float32Array {
    const chunk = this.recording.read(this.sent, this.sent + CHUNK);
    for (let i = 0; i < chunk.length; i++) {
      const peak = Math.floor((this.sent + i) / (PEAK_SECONDS * SAMPLE_RATE));
      this.peaks[peak] = Math.max(this.peaks[peak] ?? 0, Math.abs(chunk[i]));
    }
    this.sent += chunk.length;
    return chunk;
  }

  private receive(reply: Reply): void {
    if ('failure' in reply) this.failure = reply.failure;
    else {
      this.detection = reply.detection;
      this.scores.push(...reply.scores);
      if (!(this.unanswered instanceof Float32Array)) this.finishedWith = this.unanswered;
    }
    this.unanswered = undefined;
    this.send();
    this.onUpdate();
  }
}
