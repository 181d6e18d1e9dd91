import { checkChoice, checkNumber, checkOptions } from '../checks.js';
import type { PauseOptions } from '../decision/pauses.js';
import type { SpeechGateOptions } from '../decision/speech-gate.js';
import type { MfccOptions } from '../features/mfcc.js';

/** The four distances that Kwon and Narayanan compare. */
export type WeightedDistance = 'weighted' | 'mahalanobis' | 'euclidean' | 'squared-euclidean';

/** Durations are in seconds. An option that is given overrides the preset. */
export interface WeightedOptions {
  /** The published settings for broadcast news or for film. Without one, the settings that measure best. */
  preset?: 'news' | 'film';
  /** From 0 to 1, default 0.5: higher finds more changes. It scales `threshold`. */
  sensitivity?: number;
  /** Default `'mahalanobis'`; `'weighted'` in the presets. */
  distance?: WeightedDistance;
  /** The sigmoid's `p`, for the `'weighted'` distance only. Default 150; 200 for film. */
  steepness?: number;
  /** A score above this is a change. The default is calibrated for the preset and the distance. */
  threshold?: number;
  /** A quiet stretch this long is a pause. Default 0.14. */
  minPause?: number;
  /** A shorter segment is merged with a neighbour. Default 0.8; 2 for news, 0.5 for film. */
  minSegment?: number;
  /** Nothing is merged across a longer pause. Default 2; `Infinity` in the presets. */
  maxPause?: number;
  /** A segment is cut at this length if no pause comes. Default 4; `Infinity` in the presets. */
  maxSegment?: number;
  /** Whether segments of music and noise are left out. Default `true`. */
  classify?: boolean;
}

/** Every choice that the method needs, checked. */
export interface WeightedSettings {
  cepstrum: MfccOptions & { coefficients: number };
  gate: SpeechGateOptions;
  pauses: PauseOptions;
  classify: boolean;
  /** Whether a segment is compared with the one before it alone, as published. */
  published: boolean;
  distance: WeightedDistance;
  steepness: number;
  /** The score that has a confidence of one half, and the one that a change must pass. */
  midpoint: number;
  threshold: number;
  /** Scores to this power grow as squared distances do. */
  power: number;
}

export const FRAME_SECONDS = 0.02;

/** From sensitivity 0 to 1, the threshold on a squared distance falls by this factor. */
const SENSITIVITY_SPAN = 12;

const PUBLISHED = { sampleRate: 16_000, bands: 48, coefficients: 32, maxPause: Infinity, maxSegment: Infinity };
const TUNED = { sampleRate: 8000, bands: 32, coefficients: 24, maxPause: 2, maxSegment: 4 };

/** Thresholds are on the `weighted`, `mahalanobis` and `squared-euclidean` scores. */
const PRESETS = {
  news: { ...PUBLISHED, minSegment: 2, steepness: 150, thresholds: [23.7, 3.6, 47] },
  film: { ...PUBLISHED, minSegment: 0.5, steepness: 200, thresholds: [32.5, 5.8, 40] },
  tuned: { ...TUNED, minSegment: 0.8, steepness: 150, thresholds: [12, 2.2, 20] },
};

// prettier-ignore
const OPTIONS = [
  'preset', 'sensitivity', 'distance', 'steepness', 'threshold', 'minPause', 'minSegment', 'maxPause', 'maxSegment',
  'classify',
];

/** Checks the options, and fills in the rest from the preset. */
export function resolveWeighted(options: WeightedOptions): WeightedSettings {
  checkOptions('weighted', options, OPTIONS);
  const published = options.preset !== undefined;
  const preset = PRESETS[published ? checkChoice('preset', options.preset, ['news', 'film']) : 'tuned'];
  const given = <Name extends keyof WeightedOptions>(name: Name, fallback: WeightedOptions[Name]): unknown =>
    options[name] === undefined ? fallback : options[name];
  const distances = ['weighted', 'mahalanobis', 'squared-euclidean', 'euclidean'] as const;
  const distance = checkChoice('distance', given('distance', published ? 'weighted' : 'mahalanobis'), distances);
  if (options.steepness !== undefined && distance !== 'weighted') {
    throw new TypeError(`steepness applies only with distance: 'weighted', but the distance is '${distance}'`);
  }
  const power = distance === 'euclidean' ? 2 : 1;
  const calibrated = preset.thresholds[Math.min(2, distances.indexOf(distance))] ** (1 / power);
  const midpoint = checkNumber('threshold', given('threshold', calibrated), Number.MIN_VALUE, Number.MAX_VALUE);
  const sensitivity = checkNumber('sensitivity', given('sensitivity', 0.5), 0, 1);
  const minSegment = checkNumber('minSegment', given('minSegment', preset.minSegment), 0.2, 600);
  const maxSegment = given('maxSegment', Math.max(preset.maxSegment, 2 * minSegment));
  const { sampleRate, bands, coefficients } = preset;
  return {
    cepstrum: {
      sampleRate,
      bands,
      coefficients,
      frameLength: FRAME_SECONDS * sampleRate,
      // Without c0, and with floors that are relative, the cepstrum does not depend on the level.
      firstCoefficient: 1,
      dynamicRangeDb: published ? 80 : 35,
      powerFloor: 1e-30,
    },
    gate: { frameSeconds: FRAME_SECONDS, floorSeconds: 2.5, marginDb: 8, rangeDb: 28 },
    pauses: {
      frameSeconds: FRAME_SECONDS,
      minSound: 0.14,
      minPause: checkNumber('minPause', given('minPause', 0.14), FRAME_SECONDS, 60),
      minSegment,
      maxPause: checkNumber('maxPause', given('maxPause', preset.maxPause), 0, Infinity),
      maxSegment: checkNumber('maxSegment', maxSegment, minSegment, Infinity),
    },
    classify: checkChoice('classify', given('classify', true), [true, false]),
    published,
    distance,
    steepness: checkNumber('steepness', given('steepness', preset.steepness), 0, 1e6),
    midpoint,
    threshold: midpoint * SENSITIVITY_SPAN ** ((0.5 - sensitivity) / power),
    power,
  };
}
