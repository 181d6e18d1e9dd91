// Scripted frames, and decisions that follow plain geometry, so that each part of the decoder can be tested alone.
import { Timeline } from '../../src/detector/timeline.js';
import { createRandom } from '../../src/models/random.js';
import { CepstrumLog } from '../../src/neural/cepstrum-log.js';
import type { Decisions } from '../../src/neural/decisions.js';
import { Decoder, type DecoderOptions } from '../../src/neural/decoder.js';
import { FrameLog } from '../../src/neural/frame-log.js';
import { CEPSTRA, FRAME_SECONDS, FRAME_SIZE, LEVEL, ONSET, OVERLAP, SPEECH, WEIGHT } from '../../src/neural/frame.js';
import { SOUND_CLASSES } from '../../src/neural/supervector.generated.js';

/** A voice: a random direction in both embeddings, the same for the same seed. */
export function voice(seed: number) {
  const random = createRandom(seed + 1000);
  return Array.from({ length: WEIGHT }, () => (random() - 0.5) * 0.43);
}

export const blend = (a: number[], b: number[], share: number) => a.map((x, i) => (1 - share) * x + share * b[i]);
export const [A, B, C] = [1, 2, 3].map(voice);

/** Who speaks (nobody if `null`), for how many frames, and any cues other than the usual. */
export type Line = [number[] | null, number, { overlap?: number; onset?: number; level?: number; accent?: number }?];

/** Gives each frame's cepstra for someone who makes each class of sound in their own way, the same for the same accent. */
function cepstraIn(accent: number, random: () => number) {
  const habits = createRandom(accent + 2000);
  const sounds = SOUND_CLASSES.means.map((row) => Array.from(row, (mean) => 10 * (mean + habits() - 0.5)));
  return () =>
    [0, 1].flatMap(() => sounds[Math.floor(random() * sounds.length)].map((value) => value + 10 * (random() - 0.5)));
}

export function framesOf(lines: Line[], noise = 0.1) {
  const random = createRandom(7);
  return lines.flatMap(([who, count, { overlap = 0.01, onset = 0.01, level = 0, accent } = {}]) => {
    const speak = accent && cepstraIn(accent, createRandom((who[0] * 1e6) >>> 0));
    return Array.from({ length: count }, (_, index) => {
      const frame = new Float32Array(FRAME_SIZE);
      const weight = who ? 0.7 : 0.001;
      if (who) frame.set(who.map((value) => weight * (value + noise * (random() - 0.5))));
      frame[WEIGHT] = weight;
      frame[LEVEL] = weight * level;
      frame[SPEECH] = who ? 0.99 : 0.01;
      frame[OVERLAP] = overlap;
      frame[ONSET] = index === 0 ? onset : 0.01;
      if (speak) frame.set(speak(), CEPSTRA);
      return frame;
    });
  });
}

export function logOf(frames: Float32Array[]) {
  const log = new FrameLog();
  for (const frame of frames) log.push(frame);
  return log;
}

const sure = (answer: boolean) => (answer ? 8 : -8);

export const GEOMETRY: Decisions = {
  merge: ({ similarity }) => 20 * (similarity - 0.7),
  activity: (frames, _path, index) => ({
    speech: sure(frames.value(index, SPEECH) > 0.5),
    overlap: sure(frames.value(index, OVERLAP) > 0.5),
    holder: 8,
    change: 0,
  }),
  switch: () => ({ due: 8, wrong: 8 }),
};

const DEFAULTS = {
  thresholds: { mergeLogOdds: 0, mergeRelief: 0, scrapRelief: 0, dueLogOdds: 0, wrongLogOdds: 0 },
  minSpeakers: 1,
  maxSpeakers: Infinity,
  voices: [],
  nameThreshold: 0.5,
  resumed: [],
};

/** Feeds the frames one by one, and drops those that the decoder is done with, as a stream does. */
export function decode(lines: Line[], options: Partial<DecoderOptions>, decisions: Partial<Decisions> = {}) {
  const [log, timeline] = [new FrameLog(new CepstrumLog()), new Timeline(() => false)];
  const decoder = new Decoder(log, { ...DEFAULTS, lag: 22, ...options }, timeline.reporter, {
    ...GEOMETRY,
    ...decisions,
  });
  let mostKept = 0;
  for (const frame of framesOf(lines)) {
    log.push(frame);
    timeline.heard = log.length * FRAME_SECONDS;
    decoder.advance();
    log.dropBefore(decoder.firstNeeded);
    mostKept = Math.max(mostKept, log.length - decoder.firstNeeded);
  }
  decoder.end();
  const detection = timeline.toDetection();
  const inFrames = (stretches) =>
    stretches.map(
      ({ start, end, speaker }) => `${speaker} ${Math.round(start / FRAME_SECONDS)}-${Math.round(end / FRAME_SECONDS)}`,
    );
  const turns = detection.segments.map(({ speaker }) => speaker).filter((label, i, all) => label !== all[i - 1]);
  return {
    ...detection,
    decoder,
    mostKept,
    turns,
    spans: inFrames(detection.segments),
    seconds: inFrames(detection.overlaps),
  };
}
