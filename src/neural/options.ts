import { checkChoice, checkInteger, checkNumber, checkOptions } from '../checks.js';
import { MAX_RESAMPLING_DELAY } from '../method.js';
import { ENCODER_DELAY } from './encoder.js';
import { FRAME_SECONDS } from './frame.js';
import { checkVoiceProfiles, type VoiceProfile } from './profile-format.js';
import { MAX_SPEAKERS } from './speaker-memory.js';

/** The options of `neural` and `diarize`. */
export interface NeuralOptions {
  /**
   * The most seconds by which `detectedAt` follows a change's `time`, from 0.5 to 10. Default 2. `Infinity` is the file
   * mode, which is the most accurate and reports everything at the end.
   */
  latency?: number;
  /** From 0 to 1, default 0.5. Higher finds more changes, true and false. */
  sensitivity?: number;
  /**
   * How many people speak, if you know. The file mode then finds exactly so many, if there is enough speech. Live it is
   * the most that are told apart, since somebody may not have spoken yet.
   */
  speakers?: number;
  /** The fewest people that the file mode finds. It has no effect on live events. */
  minSpeakers?: number;
  /** The most people that are told apart. */
  maxSpeakers?: number;
  /** People to call by name. Anybody else gets `S1`, `S2` and so on. */
  voices?: readonly VoiceProfile[];
  /** The least `match`, from 0 to 1, at which a voice gets a name. Default 0.7. */
  nameThreshold?: number;
  /** Whether to keep what a live stream has heard, about 10 MB an hour, for `refine()`. Default `false`. */
  history?: boolean;
}

/** The options, checked and with their defaults. */
export type CheckedOptions = Required<Omit<NeuralOptions, 'latency' | 'speakers'>> & { lag: number };

const OPTION_NAMES = [
  'latency',
  'sensitivity',
  'speakers',
  'minSpeakers',
  'maxSpeakers',
  'voices',
  'nameThreshold',
  'history',
];
/** A live stream commits a frame after this many at the latest, 4 s, since a longer wait gains nothing. */
const LONGEST_LAG = 50;

function checkCounts(options: NeuralOptions): { minSpeakers: number; maxSpeakers: number } {
  const [exact, fewest, most] = (['speakers', 'minSpeakers', 'maxSpeakers'] as const).map((name) =>
    options[name] === undefined ? undefined : checkInteger(name, options[name], 1, MAX_SPEAKERS),
  );
  if (exact !== undefined && (fewest ?? most) !== undefined) {
    throw new RangeError('speakers cannot be given together with minSpeakers or maxSpeakers');
  }
  const [minSpeakers, maxSpeakers] = [exact ?? fewest ?? 1, exact ?? most ?? Infinity];
  if (minSpeakers > maxSpeakers) throw new RangeError(`minSpeakers (${fewest}) must not exceed maxSpeakers (${most})`);
  return { minSpeakers, maxSpeakers };
}

export function checkNeuralOptions(owner: string, options: NeuralOptions, defaultLatency: number): CheckedOptions {
  checkOptions(owner, options, OPTION_NAMES);
  const { latency = defaultLatency, sensitivity = 0.5, voices = [], nameThreshold = 0.7, history = false } = options;
  if (latency !== Infinity) checkNumber('latency (unless it is Infinity)', latency, 0.5, 10);
  const lag = Math.floor((latency - MAX_RESAMPLING_DELAY) / FRAME_SECONDS) - ENCODER_DELAY;
  return {
    lag: lag === Infinity ? lag : Math.min(lag, LONGEST_LAG),
    sensitivity: checkNumber('sensitivity', sensitivity, 0, 1),
    ...checkCounts(options),
    voices: checkVoiceProfiles(voices),
    nameThreshold: checkNumber('nameThreshold', nameThreshold, 0, 1),
    history: checkChoice('history', history, [true, false]),
  };
}
