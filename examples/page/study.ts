import type { Detection, OutputFormat } from 'speaker-change';
import { Analysis } from './analysis.js';
import { downloadAudio, downloadResult } from './download.js';
import { clock, count } from './look.js';
import { Names } from './names.js';
import type { Settings } from './protocol.js';
import type { Recording } from './recording.js';
import { type Result, showSpeakers, showTurns } from './result.js';
import type { WorkerLink } from './worker-link.js';

/** The open recording, with its analysis and the user's names. */
export class Study {
  analysis: Analysis;
  private readonly names = new Names();
  private hasUnsavedNames = false;
  private shown?: { source: Detection; result: Result };

  constructor(
    readonly recording: Recording,
    settings: Settings,
    private readonly worker: WorkerLink,
    private readonly onUpdate: () => void,
  ) {
    this.analysis = new Analysis(recording, settings, worker, onUpdate);
  }

  /** The same object until something changes. */
  get result(): Result {
    const { detection, knowsVoices } = this.analysis;
    if (this.shown?.source !== detection) {
      const result = knowsVoices ? showSpeakers(detection, this.names) : showTurns(detection);
      this.shown = { source: detection, result };
    }
    return this.shown.result;
  }

  /** What closing it would lose, in words. */
  get unsavedWork(): string | undefined {
    if (this.recording.isUnsaved) return 'the recording from the microphone';
    return this.hasUnsavedNames ? 'the names that you typed' : undefined;
  }

  get status(): string {
    const { name, duration, isLive } = this.recording;
    if (isLive) return 'Listening…';
    if (this.analysis.failure) return `${name} was not analysed.`;
    if (!this.analysis.hasResult) return `Analysing ${name}…`;
    return `${name} (${clock(duration)}): ${this.describeResult()}`;
  }

  analyse(settings: Settings): void {
    if (this.analysis.retune(settings)) return;
    this.analysis.cancel();
    this.analysis = new Analysis(this.recording, settings, this.worker, this.onUpdate);
  }

  rename(label: string, name: string): void {
    this.names.set(label, name, this.analysis.detection);
    this.hasUnsavedNames = this.names.size > 0;
    this.shown = undefined;
  }

  saveResult(format: OutputFormat): void {
    downloadResult(this.analysis, this.result.detection, format);
    const savedNames = this.result.speakers.filter(({ name }) => name !== undefined);
    if (savedNames.length === this.names.size) this.hasUnsavedNames = false;
  }

  saveAudio(): void {
    downloadAudio(this.recording);
    this.recording.isUnsaved = false;
  }

  close(): void {
    this.analysis.cancel();
    this.recording.stop?.();
  }

  private describeResult(): string {
    const { detection, turns, lanes } = this.result;
    if (turns.length === 0) return 'no speech was found';
    const parts = [
      count(detection.changes.length, 'change'),
      this.analysis.knowsVoices ? count(lanes.length, 'speaker') : count(turns.length, 'turn'),
    ];
    if (detection.overlaps.length > 0) parts.push(count(detection.overlaps.length, 'overlap'));
    return parts.join(', ');
  }
}
