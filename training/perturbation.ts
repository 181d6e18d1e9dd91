// Makes the encoder's frames of a simulated conversation harder, in the ways that real ones are.
import {
  accumulate,
  EMBEDDING,
  EMBEDDING_SIZE,
  FRAME_SIZE,
  LEVEL,
  norm,
  VOICEPRINT,
  WEIGHT,
} from '../src/neural/frame.js';
import { type Conversation, readConversations } from './conversation.js';

const STOCK_VOICES = 400;
/** The most that a conversation's voices are pulled together, relative to a voice's length. */
const MAX_PULL = 0.7;
/** The most that a voice's scatter about its mean is scaled, in octaves: for a whole conversation, and for one voice. */
const MAX_SCATTER = { conversation: 0.6, voice: 0.3 };
/** A voice drifts with its mood and with its place. Each has a largest size, and a chance in each frame to move on. */
const MOOD = { most: 0.3, chance: 0.03 };
const PLACE = { most: 0.35, chance: 0.003 };
/** The most that a mood moves the level, as a natural logarithm of power. */
const MAX_LEVEL_SWING = 4;
/** The share of the way to its target that a drift goes in each frame. */
const DRIFT_RATE = 0.2;

interface Voice {
  readonly mean: Float32Array;
  readonly scatter: number;
  readonly moodSize: number;
  readonly placeSize: number;
  readonly drift: Float32Array;
  mood: Float32Array;
  place: Float32Array;
}

/** The mean of the frames in which exactly these talk, if they are enough to tell. */
function meanFrame({ frames, talkers }: Conversation, who: number, leastWeight: number): Float32Array | undefined {
  const sum = new Float32Array(FRAME_SIZE);
  frames.forEach((frame, index) => talkers[index] === who && accumulate(sum, frame));
  return sum[WEIGHT] > leastWeight ? sum.map((value) => value / sum[WEIGHT]) : undefined;
}

/** The mean frames of some voices: directions in which real voices differ. */
export function stockVoices(work: string): Float32Array[] {
  const voices: Float32Array[] = [];
  for (const conversation of readConversations(work)) {
    const mean = meanFrame(conversation, 1, 10);
    if (mean) voices.push(mean);
    if (voices.length === STOCK_VOICES) break;
  }
  return voices;
}

/**
 * Scales a frame's distance from its voice's mean, and adds the pull and the drift, which is far larger in a voice that
 * scatters more. The embeddings keep their lengths.
 */
function move(frame: Float32Array, { mean, drift }: Voice, scatter: number, pull: Float32Array): void {
  frame[LEVEL] += frame[WEIGHT] * drift[LEVEL];
  for (const kind of [EMBEDDING, VOICEPRINT] as const) {
    const length = norm(frame, kind);
    for (let i: number = kind; i < kind + EMBEDDING_SIZE; i++) {
      frame[i] = scatter * frame[i] + frame[WEIGHT] * ((1 - scatter) * mean[i] + scatter ** 2 * drift[i] + pull[i]);
    }
    const scale = length / norm(frame, kind);
    for (let i: number = kind; i < kind + EMBEDDING_SIZE; i++) frame[i] *= scale;
  }
}

/**
 * Changes a conversation in place. A style or room that the encoder has not met pulls all voices together, some people
 * are livelier than others, and a voice drifts as its owner moves or gets excited.
 */
export function perturb(conversation: Conversation, stock: readonly Float32Array[], random: () => number): void {
  const { frames, talkers } = conversation;
  const someVoice = (): Float32Array => stock[Math.floor(random() * stock.length)];
  const someRatio = (octaves: number): number => 2 ** (octaves * (2 * random() - 1));
  const someDrift = (size: number, levelSwing = 0): Float32Array => {
    const other = someVoice();
    const drift = someVoice().map((value, i) => size * Math.SQRT1_2 * (value - other[i]));
    drift[LEVEL] = levelSwing * (random() + random() - 1);
    return drift;
  };
  const strength = random() < 0.3 ? 0 : MAX_PULL * random();
  const pull = someVoice().map((value) => strength * value);
  const unrest = random() < 0.2 ? 0 : MOOD.most * random();
  const [swing, liveliness] = [MAX_LEVEL_SWING * random(), someRatio(MAX_SCATTER.conversation)];
  const createVoice = (talker: number): Voice => {
    const mean = meanFrame(conversation, talker, 3);
    const [moodSize, placeSize] = [unrest * (0.4 + 1.2 * random()), PLACE.most * random() ** 2];
    return {
      mean: mean ?? new Float32Array(FRAME_SIZE),
      scatter: mean ? liveliness * someRatio(MAX_SCATTER.voice) : 1,
      moodSize,
      placeSize,
      drift: someDrift(moodSize, swing),
      mood: someDrift(moodSize, swing),
      place: someDrift(placeSize),
    };
  };
  const voices = new Map<number, Voice>();
  let talker = 0;
  frames.forEach((frame, index) => {
    if (talkers[index] !== 0 && (talkers[index] & talker) === 0) talker = talkers[index] & -talkers[index];
    const voice = voices.get(talker) ?? createVoice(talker);
    voices.set(talker, voice);
    if (random() < MOOD.chance) voice.mood = someDrift(voice.moodSize, swing);
    if (random() < PLACE.chance) voice.place = someDrift(voice.placeSize);
    const { drift, mood, place } = voice;
    for (let i = 0; i < FRAME_SIZE; i++) drift[i] += DRIFT_RATE * (mood[i] + place[i] - drift[i]);
    move(frame, voice, talkers[index] === talker ? voice.scatter : 1, pull);
  });
}
