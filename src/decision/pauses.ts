import { checkNumber, checkOptions } from '../checks.js';

/** How a stream is cut at its pauses. Durations are in seconds. */
export interface PauseOptions {
  /** The time from one frame to the next. */
  frameSeconds: number;
  /** A quiet stretch of this length is a pause. The default is 0.2. */
  minPause?: number;
  /** Less sound than this between two pauses is a click, and counts as part of the pause. The default is 0.1. */
  minSound?: number;
  /** A shorter segment is merged with the neighbour across the shorter of its two pauses. The default is 1. */
  minSegment?: number;
  /**
   * Nothing is merged across a longer pause. The default is `Infinity`, with which a segment is delivered only when
   * more sound follows, so set it for a live stream.
   */
  maxPause?: number;
  /**
   * A segment is cut at this length if no pause comes, though a short remainder still joins it. The default is
   * `Infinity`.
   */
  maxSegment?: number;
}

export const PAUSE_OPTIONS = ['frameSeconds', 'minPause', 'minSound', 'minSegment', 'maxPause', 'maxSegment'];

/** Sums up frames in fixed memory, as `GaussianStatistics` does. */
export interface Summary {
  /**
   * Adds the frames of another summary to this one.
   * @param other The summary to add.
   */
  merge(other: this): unknown;
  /** Forgets every frame. */
  clear(): unknown;
}

/** A stretch of sound between two pauses. */
export interface SoundSegment {
  /** Seconds from the first frame of the stream to its start. */
  start: number;
  /** Seconds from the first frame of the stream to its end. */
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
 * Cuts a stream of frames at its pauses, and merges segments that are too short, as Kwon and Narayanan do. It keeps
 * summaries in place of frames, so its memory is fixed however long a segment lasts.
 * @example
 * ```ts
 * import { PauseSegmenter } from 'speaker-change/decision';
 * import { GaussianStatistics } from 'speaker-change/models';
 *
 * const segmenter = new PauseSegmenter(
 *   { frameSeconds: 1, minPause: 1, minSegment: 2 },
 *   () => new GaussianStatistics(1),
 *   ({ start, end }, summary) => console.log(start, end, summary.mean[0]),
 * );
 * for (const level of [0, 4, 6, 0]) segmenter.push(level > 0)?.add([level]);
 * segmenter.end();
 * // Prints 1 3 5
 * ```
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

  /**
   * @param options The durations that define pauses and segments.
   * @param createSummary Makes an empty summary.
   * @param onSegment Receives each finished segment with its summary. The summary is reused, so copy what you keep.
   */
  constructor(options: PauseOptions, createSummary: () => S, onSegment: (segment: SoundSegment, summary: S) => void) {
    const defaults = { minPause: 0.2, minSound: 0.1, minSegment: 1, maxPause: Infinity, maxSegment: Infinity };
    checkOptions('PauseSegmenter', options, PAUSE_OPTIONS);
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

  /** No later segment will start before this time, in seconds. */
  get settledUntil(): number {
    const { held, short, open } = this;
    return this.frameSeconds * (held.end ? held.start : short.end ? short.start : open.end ? open.start : this.frames);
  }

  /**
   * Takes the next frame.
   * @param isSound Whether it stands out of the background, as a {@link SpeechGate} tells.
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

  /** Delivers the segments that are left at the end of the stream. */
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

/**
 * Cuts a whole recording at its pauses, as {@link PauseSegmenter} does.
 * @param isSound For each frame, whether it stands out of the background.
 * @param options The durations that define pauses and segments.
 * @returns The segments in order, with times in seconds.
 * @example
 * ```ts
 * import { segmentAtPauses } from 'speaker-change/decision';
 *
 * const isSound = [...'.###..##'].map((mark) => mark === '#');
 * const segments = segmentAtPauses(isSound, { frameSeconds: 0.5 });
 * console.log(segments.map(({ start, end }) => `${start}-${end}`).join(' ')); // 0.5-2 3-4
 * ```
 */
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
