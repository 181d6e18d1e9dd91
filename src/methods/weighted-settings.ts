import { checkChoice, checkNumber, checkOptions } from '../checks.js';
import type { TurnComparisonOptions } from '../decision/segment-comparison.js';
import type { SegmentScannerOptions } from '../decision/segment-scanner.js';
import type { MfccOptions } from '../features/mfcc.js';
import type { FrontEndOptions } from './front-end.js';

/** The four distances that Kwon and Narayanan compare. */
export type WeightedDistance = 'weighted' | 'mahalanobis' | 'euclidean' | 'squared-euclidean';

/** Options of {@link weighted}. Durations are in seconds. An option that is given overrides the preset. */
export interface WeightedOptions {
  /** The published settings for broadcast news or for film. Without one, the settings that measure best. */
  preset?: 'news' | 'film';
  /** From 0 to 1. A higher value finds more changes, by lowering the threshold. The default is 0.5. */
  sensitivity?: number;
  /** How two segments are compared. The default is `'mahalanobis'`, and that of the presets is `'weighted'`. */
  distance?: WeightedDistance;
  /** For the `'weighted'` distance, the slope `p` of the sigmoid. The default is 150, and 200 for film. */
  steepness?: number;
  /**
   * The length of the cepstral lifter, or 0 for none. The default is 0, and that of the presets is 22. It changes the
   * scale of every distance but `'mahalanobis'`, so another value needs a `threshold` too.
   */
  lifter?: number;
  /** A score above this is a change. The default is calibrated for the preset and the distance. */
  threshold?: number;
  /** A quiet stretch of this length is a pause. The default is 0.14. */
  minPause?: number;
  /** A shorter segment is merged with a neighbour. The default is 0.8, or 2 for news and 0.5 for film. */
  minSegment?: number;
  /** Nothing is merged across a longer pause. The default is 2. */
  maxPause?: number;
  /** A segment is cut at this length if no pause comes. The default is 4, and that of the presets is `Infinity`. */
  maxSegment?: number;
  /** Whether segments of music and noise are left out. The default is `true`. */
  classify?: boolean;
}

/** The options of each stage. The stages check their ranges. */
export interface WeightedSettings {
  frontEnd: FrontEndOptions;
  cepstrum: MfccOptions;
  scanner: Omit<SegmentScannerOptions, 'comparison'>;
  /** Absent if a segment is compared with the one before it alone, as published. */
  turn?: TurnComparisonOptions;
  distance: WeightedDistance;
  steepness: number;
}

interface Preset {
  sampleRate: number;
  cepstrum: Required<Pick<MfccOptions, 'bands' | 'coefficients' | 'lifter' | 'dynamicRangeDb'>>;
  distance: WeightedDistance;
  steepness: number;
  minSegment: number;
  maxSegment: number;
  /** Calibrated with the preset's lifter. That of the Euclidean distance is the root of that of its square. */
  thresholds: Record<Exclude<WeightedDistance, 'euclidean'>, number>;
}

const FRAME_SECONDS = 0.02;
/** From sensitivity 0 to 1, the threshold on a squared distance falls by this factor. */
const SENSITIVITY_SPAN = 12;

const NEWS: Preset = {
  sampleRate: 16_000,
  cepstrum: { bands: 48, coefficients: 32, lifter: 22, dynamicRangeDb: 80 },
  distance: 'weighted',
  steepness: 150,
  minSegment: 2,
  maxSegment: Infinity,
  thresholds: { weighted: 995, mahalanobis: 3.6, 'squared-euclidean': 1720 },
};

const FILM: Partial<Preset> = {
  steepness: 200,
  minSegment: 0.5,
  thresholds: { weighted: 1140, mahalanobis: 5.8, 'squared-euclidean': 2020 },
};

const DEFAULT: Preset = {
  sampleRate: 8000,
  cepstrum: { bands: 32, coefficients: 24, lifter: 0, dynamicRangeDb: 35 },
  distance: 'mahalanobis',
  steepness: 150,
  minSegment: 0.8,
  maxSegment: 4,
  thresholds: { weighted: 12, mahalanobis: 2.2, 'squared-euclidean': 20 },
};

const DISTANCES = ['weighted', 'mahalanobis', 'squared-euclidean', 'euclidean'] as const;

// prettier-ignore
const OPTIONS = [
  'preset', 'sensitivity', 'distance', 'steepness', 'lifter', 'threshold', 'minPause', 'minSegment', 'maxPause',
  'maxSegment', 'classify',
];

function choosePreset(name: WeightedOptions['preset']): Preset {
  if (name === undefined) return DEFAULT;
  return checkChoice('preset', name, ['news', 'film']) === 'news' ? NEWS : { ...NEWS, ...FILM };
}

function calibratedThreshold({ cepstrum, thresholds }: Preset, distance: WeightedDistance, lifter: number): number {
  if (lifter !== cepstrum.lifter && distance !== 'mahalanobis') {
    throw new TypeError(`lifter changes the scale of the '${distance}' distance, so give a threshold with it`);
  }
  return distance === 'euclidean' ? Math.sqrt(thresholds['squared-euclidean']) : thresholds[distance];
}

/** Fills in the options from the preset, and refuses those that do not go together. */
export function resolveWeighted(options: WeightedOptions): WeightedSettings {
  checkOptions('weighted', options, OPTIONS);
  const preset = choosePreset(options.preset);
  const distance = checkChoice('distance', options.distance ?? preset.distance, DISTANCES);
  if (options.steepness !== undefined && distance !== 'weighted') {
    throw new TypeError(`steepness applies only with distance: 'weighted', but the distance is '${distance}'`);
  }
  const { sensitivity, classify, maxPause = 2 } = options;
  const lifter = checkNumber('lifter', options.lifter ?? preset.cepstrum.lifter, 0, 1000);
  const threshold = options.threshold ?? calibratedThreshold(preset, distance, lifter);
  const minSegment = checkNumber('minSegment', options.minSegment ?? preset.minSegment, 0.2, 600);
  // The factors on a score are set for squared distances, and the Euclidean one is the root of such a distance.
  const root = distance === 'euclidean' ? 0.5 : 1;
  const framing = { sampleRate: preset.sampleRate, frameLength: FRAME_SECONDS * preset.sampleRate };
  return {
    frontEnd: { ...framing, gate: { floorSeconds: 2.5, marginDb: 8, rangeDb: 28 } },
    // Without c0, and with floors that are relative, the cepstrum does not depend on the level.
    cepstrum: { ...framing, ...preset.cepstrum, lifter, firstCoefficient: 1, powerFloor: 1e-30 },
    scanner: {
      frameSeconds: FRAME_SECONDS,
      dimension: preset.cepstrum.coefficients,
      minSound: 0.14,
      minPause: checkNumber('minPause', options.minPause ?? 0.14, FRAME_SECONDS, 60),
      minSegment,
      maxPause,
      maxSegment: options.maxSegment ?? Math.max(preset.maxSegment, 2 * minSegment),
      classify,
      threshold: checkNumber('threshold', threshold, Number.MIN_VALUE, Number.MAX_VALUE),
      sensitivity,
      sensitivityRange: Math.sqrt(SENSITIVITY_SPAN) ** root,
    },
    turn: options.preset ? undefined : { frameSeconds: FRAME_SECONDS, lengthExponent: root, pauseExponent: 0.3 * root },
    distance,
    steepness: checkNumber('steepness', options.steepness ?? preset.steepness, 0, 1e6),
  };
}
