import { checkNumber, checkOptions, describeValue } from '../checks.js';
import type { Detection, ScorePoint, VoiceProfile } from '../events.js';
import { Encoder, FRAME_SAMPLES } from '../neural/encoder.js';
import {
  CEPSTRA,
  dot,
  EMBEDDING,
  EMBEDDING_SIZE,
  FRAME_SECONDS,
  FRAME_SIZE,
  LEVEL,
  ONSET,
  OVERLAP,
  SPEECH,
  VOICEPRINT,
  WEIGHT,
} from '../neural/frame.js';
import { FrameStream } from '../neural/frame-stream.js';
import { SAMPLE_RATE } from '../neural/front-end.js';
import { type CheckedOptions, checkNeuralOptions, type NeuralOptions } from '../neural/options.js';
import { checkSamples } from '../signal/samples.js';
import { StreamClock } from './clock.js';
import { MAX_SAMPLE_RATE, MIN_SAMPLE_RATE } from './detector.js';
import { Feed } from './feed.js';
import { Timeline } from './timeline.js';

/** What the learned method hears in 80 ms of audio. It is plain data. */
export interface EmbeddedFrame {
  /** When the frame starts, in seconds. */
  time: number;
  /** The stream position that the frame needed, in seconds: about 0.24 s after `time`. */
  heardAt: number;
  /**
   * 64 values that tell voices apart within a recording. They are already multiplied by `weight`, so add up the frames
   * of a stretch of speech, and compare such sums by their cosine.
   */
  embedding: Float32Array;
  /** 64 values of the same kind, which are trained to ignore the microphone and the line. */
  voiceprint: Float32Array;
  /** How much the frame tells about a voice, from 0 to 1. */
  weight: number;
  /** The natural logarithm of the frame's power, on a scale of its own. */
  level: number;
  /** The probability of speech. */
  speech: number;
  /** The probability of two voices at once. */
  overlap: number;
  /** The probability that a voice has just come in, during or just after another. */
  onset: number;
  /**
   * Two coarse spectra of 20 values each, by which the file mode knows a voice on another microphone. Words could be
   * recovered from them, so guard them like the audio. `diarize` also takes frames from which they were removed.
   */
  cepstra?: Float32Array;
}

/** The options of {@link embed} and {@link Embedder}. */
export interface EmbedOptions {
  /** The rate of the audio, from 8,000 to 192,000 Hz. */
  sampleRate: number;
}

function toEmbeddedFrame(frame: Float32Array, index: number, heardAt: number): EmbeddedFrame {
  const embeddings = frame.slice(0, WEIGHT);
  return {
    time: index * FRAME_SECONDS,
    heardAt,
    embedding: embeddings.subarray(EMBEDDING, EMBEDDING + EMBEDDING_SIZE),
    voiceprint: embeddings.subarray(VOICEPRINT, VOICEPRINT + EMBEDDING_SIZE),
    weight: frame[WEIGHT],
    level: frame[WEIGHT] > 0 ? frame[LEVEL] / frame[WEIGHT] : 0,
    speech: frame[SPEECH],
    overlap: frame[OVERLAP],
    onset: frame[ONSET],
    cepstra: frame.slice(CEPSTRA),
  };
}

const NO_CEPSTRA = /* @__PURE__ */ new Float32Array(FRAME_SIZE - CEPSTRA);

const isProbability = (value: number): boolean => typeof value === 'number' && value >= 0 && value <= 1;

/** Returns whether `from` is a whole frame. */
function readEmbeddedFrame(from: EmbeddedFrame, frame: Float32Array): boolean {
  if (from?.embedding?.length !== EMBEDDING_SIZE || from.voiceprint?.length !== EMBEDDING_SIZE) return false;
  const cepstra = from.cepstra ?? NO_CEPSTRA;
  if (cepstra.length !== NO_CEPSTRA.length) return false;
  frame.set(cepstra, CEPSTRA);
  frame.set(from.embedding, EMBEDDING);
  frame.set(from.voiceprint, VOICEPRINT);
  frame[WEIGHT] = from.weight;
  frame[LEVEL] = from.weight * from.level;
  frame[SPEECH] = from.speech;
  frame[OVERLAP] = from.overlap;
  frame[ONSET] = from.onset;
  let total = from.time + from.heardAt + frame[LEVEL] + dot(frame, frame) + dot(frame, frame, VOICEPRINT);
  for (let i = CEPSTRA; i < FRAME_SIZE; i++) total += frame[i];
  const { weight, speech, overlap, onset } = from;
  return (
    Number.isFinite(total) &&
    isProbability(weight) &&
    isProbability(speech) &&
    isProbability(overlap) &&
    isProbability(onset)
  );
}

/**
 * The first half on one stream, without checks.
 * @param onFrame Gets each frame in an array that is reused, and the seconds of audio that it needed.
 */
export function createEncoderFeed(sampleRate: number, onFrame: (frame: Float32Array, heard: number) => void): Feed {
  const timeline = new Timeline(() => false);
  const encoder = new Encoder((frame) => onFrame(frame, timeline.heard));
  return new Feed({ sampleRate: SAMPLE_RATE, open: () => encoder }, FRAME_SAMPLES, sampleRate, timeline, (error) => {
    throw error;
  });
}

/** The second half on one stream, without checks. Its results come at the end. */
export class Diarizer {
  private readonly timeline: Timeline;
  private readonly stream: FrameStream;

  constructor(options: CheckedOptions, { startTime = 0, isResumed = false, hasScores = false }) {
    this.timeline = new Timeline(() => hasScores, new StreamClock(startTime));
    this.stream = new FrameStream(options, this.timeline.reporter, isResumed);
  }

  /** Takes the next frame, and the seconds of audio that it needed. */
  push(frame: Float32Array, heard: number): void {
    this.timeline.heard = heard;
    this.stream.push(frame);
  }

  end(): Detection {
    this.stream.end();
    return this.timeline.toDetection();
  }

  scores(): ScorePoint[] {
    return this.timeline.pending.filter(({ name }) => name === 'score').map(({ event }) => event as ScorePoint);
  }

  voices(): VoiceProfile[] {
    return this.stream.voices();
  }
}

/**
 * The streaming form of {@link embed}. Its frames do not depend on how the audio is cut into chunks.
 * @example
 * ```ts
 * import { Embedder } from 'speaker-change/neural';
 *
 * declare const chunk: Float32Array;
 * const embedder = new Embedder({ sampleRate: 48_000 });
 * for (const { time, speech } of embedder.push(chunk)) if (speech < 0.5) console.log(`quiet at ${time} s`);
 * ```
 */
export class Embedder {
  private readonly feed: Feed;
  private frames: EmbeddedFrame[] = [];
  private ended = false;

  /** @param options The rate of the audio that you push. */
  constructor(options: EmbedOptions) {
    checkOptions('Embedder', options, ['sampleRate']);
    const sampleRate = checkNumber('sampleRate', options.sampleRate, MIN_SAMPLE_RATE, MAX_SAMPLE_RATE);
    let count = 0;
    this.feed = createEncoderFeed(sampleRate, (frame, heard) =>
      this.frames.push(toEmbeddedFrame(frame, count++, heard)),
    );
  }

  /**
   * Takes the next audio, and returns the frames that it completes.
   * @param chunk Mono samples, of any length. The array is neither kept nor changed.
   */
  push(chunk: Float32Array): EmbeddedFrame[] {
    if (this.ended) throw new Error('push() was called after end()');
    this.feed.push(checkSamples('chunk', chunk));
    return this.take();
  }

  /** Returns the last frames, which were waiting for audio beyond them. */
  end(): EmbeddedFrame[] {
    if (!this.ended) this.feed.end();
    this.ended = true;
    return this.take();
  }

  private take(): EmbeddedFrame[] {
    const { frames } = this;
    this.frames = [];
    return frames;
  }
}

/**
 * The first half of the learned method: it describes each 80 ms of a recording. This is nearly all of the work.
 * @param samples Mono audio.
 * @param options The audio's rate.
 * @example
 * ```ts
 * import { diarize, embed } from 'speaker-change/neural';
 *
 * declare const samples: Float32Array;
 * const frames = embed(samples, { sampleRate: 16_000 });
 * const [two, three] = [2, 3].map((speakers) => diarize(frames, { speakers }));
 * ```
 */
export function embed(samples: Float32Array, options: EmbedOptions): EmbeddedFrame[] {
  const embedder = new Embedder(options);
  return embedder.push(samples).concat(embedder.end());
}

/**
 * The second half of the learned method: it finds who speaks when, and needs no audio. The result is exactly what
 * `neural()` gives with the same options.
 * @param frames Successive frames from {@link embed} or an {@link Embedder}.
 * @param options Those of `neural`, but `latency` is `Infinity` by default.
 */
export function diarize(frames: readonly EmbeddedFrame[], options: NeuralOptions = {}): Detection {
  if (!Array.isArray(frames))
    throw new TypeError(`frames must be the array that embed() returns, got ${describeValue(frames)}`);
  const checked = checkNeuralOptions('diarize', options, Infinity);
  const startTime = frames[0]?.time ?? 0;
  const diarizer = new Diarizer(checked, { startTime });
  const frame = new Float32Array(FRAME_SIZE);
  for (let index = 0; index < frames.length; index++) {
    if (!readEmbeddedFrame(frames[index], frame))
      throw new TypeError(`frames[${index}] is not a whole frame from embed()`);
    if (Math.abs(frames[index].time - startTime - index * FRAME_SECONDS) > FRAME_SECONDS / 2) {
      throw new RangeError(
        `frames[${index}] does not follow the frame before it: keep every frame, also the quiet ones`,
      );
    }
    diarizer.push(frame, frames[index].heardAt - startTime);
  }
  return diarizer.end();
}
