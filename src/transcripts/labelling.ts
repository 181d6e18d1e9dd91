import { describeValue } from '../checks.js';
import { checkEach, checkSpan, firstIndex } from '../evaluation/segments.js';
import type { DetectorEvents, Segment, SegmentStart } from '../events.js';
import type { Cue, LabelledCue, TimedText } from '../formats/cue.js';
import { toTimeline } from '../formats/timeline.js';
import { cueOfPiece, findPieces, type Piece } from './splitting.js';

/** Words in a pause go to the nearer segment, but wait no more than this many seconds for the next one. */
const LOOK_AHEAD = 2;
/** Seconds for which a live labeller remembers who spoke. */
const HISTORY = 3600;
/** The most seconds that a cue without an end can last: Whisper hears no more at once. */
const MAX_OPEN_CUE = 30;

function checkCue(name: string, cue: Cue): void {
  checkSpan(name, cue);
  if (typeof cue.text !== 'string') {
    throw new TypeError(`${name}.text must be a string, got ${describeValue(cue.text)}`);
  }
  if (cue.words) checkEach(`${name}.words`, cue.words, checkCue);
}

/** Who speaks longest within the span; `undefined` if it lies in a pause. */
function mainSpeaker(timeline: readonly Segment[], { start, end }: TimedText): string | undefined {
  const seconds = new Map<string, number>();
  let main: string | undefined;
  let longest = -1;
  for (let i = firstIndex(timeline, (segment) => segment.end > start); i < timeline.length; i++) {
    const segment = timeline[i];
    if (segment.start >= end && segment.start > start) break;
    const total = (seconds.get(segment.speaker) ?? 0) + Math.min(end, segment.end) - Math.max(start, segment.start);
    seconds.set(segment.speaker, total);
    if (total > longest) [main, longest] = [segment.speaker, total];
  }
  return main;
}

function nearestSpeaker(timeline: readonly Segment[], { start, end }: TimedText): string | null {
  const index = firstIndex(timeline, (segment) => segment.end > start);
  const next = timeline.at(index);
  if (index === 0) return next?.speaker ?? null;
  const previous = timeline[index - 1];
  return next && next.start - end < Math.min(LOOK_AHEAD, start - previous.end) ? next.speaker : previous.speaker;
}

/**
 * Cuts a cue where the speaker changes, and gives each piece its speaker.
 * @param timeline Ordered segments without overlap. One without a name marks a time of which nothing is known.
 */
export function labelPieces<T extends Cue>(
  whole: T,
  timeline: readonly Segment[],
): (Piece & { cue: T & LabelledCue })[] {
  const speakerOf = (span: TimedText): string | null =>
    (mainSpeaker(timeline, span) ?? nearestSpeaker(timeline, span)) || null;
  const speakers = whole.words?.map(speakerOf) ?? [];
  return findPieces(whole, (index, first) => speakers[index] !== speakers[first]).map((piece) => {
    const cue = cueOfPiece(whole, piece);
    const voices = new Set(speakers.slice(piece.firstWord, piece.endWord));
    return { ...piece, cue: { ...cue, speaker: voices.size === 1 ? [...voices][0] : speakerOf(cue) } };
  });
}

function labelCue<T extends Cue>(whole: T, timeline: readonly Segment[]): (T & LabelledCue)[] {
  return labelPieces(whole, timeline).map(({ cue }) => cue);
}

/** Makes a cue to which the recogniser gave no end last until speech does. */
export function closeOpenEnd<T extends Cue>(cue: T, timeline: readonly Segment[]): T {
  if (!cue.isOpenEnded) return cue;
  const end = Math.min(timeline.at(-1)?.end ?? 0, cue.start + MAX_OPEN_CUE);
  return { ...cue, end: end > cue.start ? end : cue.end, isOpenEnded: undefined };
}

/**
 * Gives each cue or word the speaker who talks longest during it, or else the nearest one. A cue with word times is
 * split where the speaker changes. All text is kept, in its order, and so are any other fields of the cues.
 *
 * @param cues Subtitles, sentences or words, with times in seconds.
 * @param segments Who speaks when.
 * @example
 * ```ts
 * import { detectSpeakerChanges, labelTranscript } from 'speaker-change';
 *
 * declare const samples: Float32Array;
 * const { segments } = detectSpeakerChanges(samples, { sampleRate: 16_000 });
 * const [{ speaker }] = labelTranscript([{ start: 0.4, end: 1.8, text: 'Good morning.' }], segments);
 * ```
 */
export function labelTranscript<T extends Cue>(cues: readonly T[], segments: readonly Segment[]): (T & LabelledCue)[] {
  const timeline = toTimeline(segments);
  return checkEach<T>('cues', cues, checkCue).flatMap((cue) => labelCue(closeOpenEnd(cue, timeline), timeline));
}

/** What a {@link TranscriptLabeller} needs of a detector. */
export interface SegmentSource {
  /** The time, in seconds, before which no more events will come. */
  readonly settledUntil: number;
  /** Adds a listener. */
  on<Name extends 'start' | 'segment'>(name: Name, listener: (event: DetectorEvents[Name]) => void): unknown;
  /** Removes a listener. */
  off<Name extends 'start' | 'segment'>(name: Name, listener: (event: DetectorEvents[Name]) => void): unknown;
}

/**
 * {@link labelTranscript} for one live stream. Words may arrive before or after their audio; each is held until its
 * speaker is certain, so no label is taken back. Create it before the detector gets audio.
 *
 * @example
 * ```ts
 * import { SpeakerChangeDetector, TranscriptLabeller } from 'speaker-change';
 *
 * declare const chunk: Float32Array;
 * const detector = new SpeakerChangeDetector({ sampleRate: 16_000 });
 * const labeller = new TranscriptLabeller(detector);
 * labeller.push({ start: 0.4, end: 0.9, text: 'Hello' });
 * detector.push(chunk);
 * for (const { speaker, text } of labeller.flush()) console.log(speaker, text);
 * ```
 */
export class TranscriptLabeller<T extends Cue = Cue> {
  private readonly source: SegmentSource;
  /** The last segment is endless while it is open. */
  private readonly timeline: Segment[] = [];
  private readonly waiting: T[] = [];
  private ended = false;

  /** @param detector The detector that hears the stream, or one attached in a browser. */
  constructor(detector: SegmentSource) {
    if (typeof detector?.on !== 'function') {
      throw new TypeError(`TranscriptLabeller takes a detector, got ${describeValue(detector)}`);
    }
    this.source = detector;
    detector.on('start', this.onStart);
    detector.on('segment', this.onSegment);
  }

  /**
   * Takes the next word or cue.
   * @param cue Timed on the detector's clock: in seconds from the first sample.
   */
  push(cue: T): void {
    if (this.ended) throw new Error('push() after end(): make a new TranscriptLabeller for a new stream');
    checkCue('cue', cue);
    this.waiting.push({ ...cue });
  }

  /** The cues whose speakers have become certain, in order of arrival. Call it after pushing audio or words. */
  flush(): (T & LabelledCue)[] {
    const unsettled = this.waiting.findIndex((cue) => !this.ended && !this.isSettled(cue));
    const ready = this.waiting.splice(0, unsettled < 0 ? this.waiting.length : unsettled);
    return ready.flatMap((cue) => labelCue(cue, this.timeline));
  }

  /** Stops listening, and returns all the cues that still wait. Call it after the detector's `end()`. */
  end(): (T & LabelledCue)[] {
    this.ended = true;
    this.source.off('start', this.onStart);
    this.source.off('segment', this.onSegment);
    return this.flush();
  }

  private isSettled(cue: Cue): boolean {
    const { settledUntil } = this.source;
    const lastEnd = this.timeline.at(-1)?.end ?? -Infinity;
    return [cue, ...(cue.words ?? [])].every(({ start, end }) => {
      // In a pause, a segment that has yet to start could still be the nearer one.
      const wait = Math.max(0, Math.min(LOOK_AHEAD, start - lastEnd));
      return settledUntil > end + wait;
    });
  }

  private readonly onStart = ({ time, speaker }: SegmentStart): void => {
    const { timeline } = this;
    const forgetBefore = Math.min(time, this.waiting.at(0)?.start ?? time) - HISTORY;
    while (timeline.length > 1 && timeline[0].end < forgetBefore) timeline.shift();
    timeline.push({ start: time, end: Infinity, speaker });
  };

  private readonly onSegment = (segment: Segment): void => {
    if (this.timeline.at(-1)?.end === Infinity) this.timeline.pop();
    this.timeline.push({ ...segment });
  };
}
