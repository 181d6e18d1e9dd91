import { checkNumber, checkOptions } from '../checks.js';

/** Durations are in seconds. */
export interface PauseOptions {
  /** From one frame to the next. */
  frameSeconds: number;
  /** A quiet stretch this long is a pause. Default 0.2. */
  minPause?: number;
  /** Less sound than this between two pauses is a click, and part of the pause. Default 0.1. */
  minSound?: number;
  /** A shorter segment is merged with the neighbour across the shorter of its two pauses. Default 1. */
  minSegment?: number;
  /** Nothing is merged across a longer pause. Default `Infinity`. */
  maxPause?: number;
  /** A segment is cut at this length if no pause comes; a short remainder still joins it. Default `Infinity`. */
  maxSegment?: number;
}

/** Sums up frames in fixed memory, as `GaussianStatistics` does. */
export interface Summary {
  merge(other: this): unknown;
  clear(): unknown;
}

/** Sound between two pauses, in seconds from the first frame. */
export interface SoundSegment {
  start: number;
  end: number;
}

/** A run of frames, which is empty while `end` is 0. */
class Span<S extends Summary> {
  start = 0;
  end = 0;
  readonly summary: S;

  constructor(summary: S) {
    this.summary = summary;
  }

  /** Takes over all of `other`, which may lie before or after. */
  absorb(other: Span<S>): void {
    if (!other.end) return;
    this.start = this.end ? Math.min(this.start, other.start) : other.start;
    this.end = Math.max(this.end, other.end);
    this.summary.merge(other.summary);
    other.clear();
  }

  clear(): void {
    this.start = this.end = 0;
    this.summary.clear();
  }
}

/**
 * Cuts a stream of frames at its pauses, and merges segments that are too short. It keeps summaries in place of frames,
 * so its memory is fixed however long a segment lasts.
 */
export class PauseSegmenter<S extends Summary> {
  private readonly frameSeconds: number;
  /** The options, in frames. */
  private readonly limits: Required<Omit<PauseOptions, 'frameSeconds'>>;
  private readonly onSegment: (segment: SoundSegment, summary: S) => void;
  /** In order of time: a segment that may still grow, a short one that awaits its second pause, and the sound now. */
  private readonly held: Span<S>;
  private readonly short: Span<S>;
  private readonly open: Span<S>;
  /** The quiet frames since the last sound, which join the open segment if sound resumes before they make a pause. */
  private readonly lull: S;
  private soundFrames = 0;
  private frames = 0;

  /** @param onSegment Gets each finished segment. The summary is reused: copy what you keep. */
  constructor(options: PauseOptions, createSummary: () => S, onSegment: (segment: SoundSegment, summary: S) => void) {
    const defaults = { minPause: 0.2, minSound: 0.1, minSegment: 1, maxPause: Infinity, maxSegment: Infinity };
    checkOptions('PauseSegmenter', options, ['frameSeconds', ...Object.keys(defaults)]);
    this.frameSeconds = checkNumber('frameSeconds', options.frameSeconds, 0.001, 1);
    const frames = (name: keyof typeof defaults, min: number, max: number): number =>
      Math.max(1, Math.round(checkNumber(name, options[name] ?? defaults[name], min, max) / this.frameSeconds));
    this.limits = {
      minPause: frames('minPause', 0, 60),
      minSound: frames('minSound', 0, 60),
      minSegment: frames('minSegment', 0, 3600),
      maxPause: frames('maxPause', 0, Infinity),
      maxSegment: frames('maxSegment', Math.max(options.minSegment ?? 1, options.minSound ?? 0.1), Infinity),
    };
    this.onSegment = onSegment;
    this.held = new Span(createSummary());
    this.short = new Span(createSummary());
    this.open = new Span(createSummary());
    this.lull = createSummary();
  }

  /** No later segment will start before this time. */
  get settledUntil(): number {
    const { held, short, open } = this;
    return this.frameSeconds * (held.end ? held.start : short.end ? short.start : open.end ? open.start : this.frames);
  }

  /**
   * Takes the next frame.
   * @returns The summary to which the caller adds that frame, or `undefined` if it lies in a pause.
   */
  push(isSound: boolean): S | undefined {
    const { open, limits } = this;
    if (open.end - open.start >= limits.maxSegment && this.soundFrames >= limits.minSound) this.close();
    this.frames++;
    if (isSound) return this.extend();
    if (open.end && this.frames - open.end >= limits.minPause) this.close();
    if (open.end) return this.lull;
    if (this.frames - Math.max(this.held.end, this.short.end) > limits.maxPause) this.flush();
    return undefined;
  }

  /** Delivers what is left. */
  end(): void {
    this.close();
    this.flush();
  }

  private extend(): S {
    const { open, limits } = this;
    if (!open.end) {
      open.start = this.frames - 1;
    } else if (open.end < this.frames - 1) {
      open.summary.merge(this.lull);
      this.lull.clear();
    }
    open.end = this.frames;
    if (++this.soundFrames === limits.minSound) this.placeShort();
    if (this.soundFrames >= limits.minSound && open.end - open.start >= limits.minSegment) this.deliver();
    return open.summary;
  }

  /** Both pauses of the short segment are known now. */
  private placeShort(): void {
    const { held, short, open } = this;
    if (!short.end) return;
    if (held.end && short.start - held.end <= open.start - short.end) {
      held.absorb(short);
      if (held.end - held.start >= this.limits.maxSegment) this.deliver();
    } else {
      this.deliver();
      open.absorb(short);
    }
  }

  private close(): void {
    const { open, limits } = this;
    if (this.soundFrames < limits.minSound) open.clear();
    else (open.end - open.start >= limits.minSegment ? this.held : this.short).absorb(open);
    this.soundFrames = 0;
    this.lull.clear();
  }

  private flush(): void {
    this.held.absorb(this.short);
    this.deliver();
  }

  private deliver(): void {
    const { held, frameSeconds } = this;
    if (!held.end) return;
    this.onSegment({ start: held.start * frameSeconds, end: held.end * frameSeconds }, held.summary);
    held.clear();
  }
}

/** The segments of a whole recording, given whether each frame is sound, as a `SpeechGate` tells. */
export function segmentAtPauses(isSound: Iterable<boolean>, options: PauseOptions): SoundSegment[] {
  const segments: SoundSegment[] = [];
  const nothing: Summary = { merge: () => undefined, clear: () => undefined };
  const segmenter = new PauseSegmenter(
    options,
    () => nothing,
    (segment) => segments.push(segment),
  );
  for (const frame of isSound) segmenter.push(frame);
  segmenter.end();
  return segments;
}
