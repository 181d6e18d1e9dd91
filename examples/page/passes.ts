import {
  bic,
  type Detection,
  type Method,
  type ScorePoint,
  type SegmentStart,
  SpeakerChangeDetector,
  ubm,
  weighted,
} from 'speaker-change';
import { diarize, type EmbeddedFrame, Embedder, neural } from 'speaker-change/neural';
import { type Findings, SAMPLE_RATE, type Settings } from './protocol.js';

const CLASSICAL_METHODS = { ubm, weighted, bic };

/** One pass of a method over a recording. */
export interface Pass {
  push(chunk: Float32Array): Findings;
  finish(settings: Settings): Findings;
}

export function startPass(settings: Settings, isLive: boolean): Pass {
  const { method, sensitivity } = settings;
  if (method === 'neural') return new NeuralPass(settings, isLive);
  return new DetectorPass(CLASSICAL_METHODS[method]({ sensitivity }));
}

const emptyDetection = (): Detection => ({ changes: [], segments: [], overlaps: [] });

/** Collects a detector's events as they come. */
class DetectorPass implements Pass {
  readonly detector: SpeakerChangeDetector;
  private readonly detection = emptyDetection();
  private readonly scores: ScorePoint[] = [];
  private open?: SegmentStart;

  constructor(method: Method) {
    this.detector = new SpeakerChangeDetector({ sampleRate: SAMPLE_RATE, method });
    this.detector.on('change', (change) => this.detection.changes.push(change));
    this.detector.on('overlap', (overlap) => this.detection.overlaps.push(overlap));
    this.detector.on('score', (point) => this.scores.push(point));
    this.detector.on('start', (start) => (this.open = start));
    this.detector.on('segment', (segment) => {
      this.detection.segments.push(segment);
      this.open = undefined;
    });
  }

  push(chunk: Float32Array): Findings {
    this.detector.push(chunk);
    return this.findings();
  }

  finish(): Findings {
    this.detector.end();
    return this.findings();
  }

  private findings(): Findings {
    const { open, detection } = this;
    const end = this.detector.settledUntil;
    const growing = open && end > open.time ? [{ start: open.time, end, speaker: open.speaker }] : [];
    return { detection: { ...detection, segments: detection.segments.concat(growing) }, scores: this.scores.splice(0) };
  }
}

/** Keeps the embedded frames, so it can finish again with other settings at little cost. */
class NeuralPass implements Pass {
  private readonly embedder = new Embedder({ sampleRate: SAMPLE_RATE });
  private readonly frames: EmbeddedFrame[] = [];
  private readonly live?: DetectorPass;

  constructor(
    private readonly first: Settings,
    isLive: boolean,
  ) {
    const { sensitivity, speakers } = first;
    if (isLive) this.live = new DetectorPass(neural({ sensitivity, speakers, history: true }));
  }

  push(chunk: Float32Array): Findings {
    this.frames.push(...this.embedder.push(chunk));
    return this.live?.push(chunk) ?? { detection: emptyDetection(), scores: [] };
  }

  finish({ sensitivity, speakers }: Settings): Findings {
    const { live, first, frames } = this;
    frames.push(...this.embedder.end());
    const scores = live?.finish().scores ?? [];
    // Refining keeps the labels that were shown live, but cannot take other settings.
    const canRefine = live && sensitivity === first.sensitivity && speakers === first.speakers;
    return { detection: canRefine ? live.detector.refine() : diarize(frames, { sensitivity, speakers }), scores };
  }
}
