import { checkChoice, checkNumber, checkOptions } from '../checks.js';
import type { Threshold } from '../decision/peaks.js';
import type { BackgroundModels } from './ubm-models.js';

/**
 * How two windows are compared.
 * - `'supervector'`: the directions in which they pull the background model under MAP adaptation.
 * - `'d1'`, `'d2'`, `'d3'`: the paper's distances between thirds of the frames, ranked by the background model.
 * - `'divergence-shape'`, `'kl'`, `'beigi'`: its baselines, which use no background model.
 */
export type UbmDistance = 'supervector' | 'd1' | 'd2' | 'd3' | 'divergence-shape' | 'kl' | 'beigi';

/** Options of {@link ubm}. All are plain data. An option that the chosen distance or windows do not use is refused. */
export interface UbmOptions {
  /** `'paper'` gives the published system: D3 on abutting windows, under the dynamic thresholds. */
  preset?: 'paper';
  /** From 0 to 1. A higher value finds more changes, by lowering `threshold` and `rise`. The default is 0.5. */
  sensitivity?: number;
  /** How two windows are compared. The default is `'supervector'`, and that of the preset is `'d3'`. */
  distance?: UbmDistance;
  /** The features that are compared. The default is `'both'`, whose two distances are fused. */
  features?: 'lsp' | 'mfcc' | 'both';
  /** The share of the line spectral pairs in the fusion, from 0 to 1. The default is 0.5. */
  lspWeight?: number;
  /**
   * What is compared. `'turns'` compares the turn so far with the speech that follows. It is the default for
   * `'supervector'`, and works with no other distance. The other two are sliding windows: `'abutting'`, the default for
   * the other distances, starts the second where the first ends, and `'overlapping'` starts it one step after the
   * first.
   */
  windows?: 'turns' | 'abutting' | 'overlapping';
  /** Seconds between the points that are tried. The default is 0.4 for turns, and otherwise 0.5. */
  stepSeconds?: number;
  /** For turns, the most seconds of the present turn's speech that are compared. The default is 8. */
  beforeSeconds?: number;
  /** For turns, the most seconds of new speech that they are compared with. The default is 2. */
  afterSeconds?: number;
  /** For turns, the factor on the distance after a pause of 2 s or more. The default is 1.35. */
  pauseBoost?: number;
  /** For sliding windows, their length in seconds, pauses included. The default is 3. */
  windowSeconds?: number;
  /**
   * What a change must exceed: a fixed number or, for sliding windows, a multiple of the recent mean. The default is
   * fixed for `'supervector'`, and otherwise the paper's `{ factor: 1.8, history: 20 }`.
   */
  threshold?: Threshold;
  /**
   * For sliding windows, the height by which a peak must exceed the local minimum to its left. The default is 0 if
   * `threshold` is fixed, and otherwise 1.2 times the recent mean of those minima.
   */
  rise?: Threshold;
  /**
   * For all distances but `'supervector'`, the share by which the covariances between dimensions shrink towards 0. The
   * default is 0.3, and that of the preset is 0.01.
   */
  shrinkage?: number;
  /** For `'supervector'`, the relevance factor of MAP adaptation. The default is 16. */
  relevance?: number;
  /** Models from `trainBackgroundModels` or `loadBackgroundModels`, in place of the shipped ones. */
  backgroundModels?: BackgroundModels;
}

export type UbmSettings = UbmOptions & Required<Pick<UbmOptions, 'distance' | 'features' | 'windows' | 'lspWeight'>>;

const DISTANCES: readonly UbmDistance[] = ['supervector', 'd1', 'd2', 'd3', 'divergence-shape', 'kl', 'beigi'];
const TURN_OPTIONS = ['beforeSeconds', 'afterSeconds', 'pauseBoost'] as const;
const SLIDING_OPTIONS = ['windowSeconds', 'rise'] as const;
const OTHER_OPTIONS = [
  'preset',
  'sensitivity',
  'distance',
  'features',
  'lspWeight',
  'windows',
  'stepSeconds',
  'threshold',
  'shrinkage',
  'relevance',
  'backgroundModels',
];

/** Applies the preset, and refuses options that do not go together. Their ranges are checked where they are used. */
export function resolveUbmOptions(options: UbmOptions): UbmSettings {
  checkOptions('ubm', options, [...OTHER_OPTIONS, ...TURN_OPTIONS, ...SLIDING_OPTIONS]);
  const isPaper = options.preset !== undefined && checkChoice('preset', options.preset, ['paper']) === 'paper';
  const distance = checkChoice('distance', options.distance ?? (isPaper ? 'd3' : 'supervector'), DISTANCES);
  const isAdapted = distance === 'supervector';
  const features = checkChoice('features', options.features ?? 'both', ['lsp', 'mfcc', 'both']);
  const windows = checkChoice(
    `windows (with distance "${distance}")`,
    options.windows ?? (isAdapted && !isPaper ? 'turns' : 'abutting'),
    isAdapted ? (['turns', 'abutting', 'overlapping'] as const) : (['abutting', 'overlapping'] as const),
  );

  const refuse = (names: readonly (keyof UbmOptions)[], setting: string): void => {
    const given = names.find((name) => options[name] !== undefined);
    if (given) throw new TypeError(`ubm's option "${given}" does not apply with ${setting}`);
  };
  refuse(windows === 'turns' ? SLIDING_OPTIONS : TURN_OPTIONS, `windows "${windows}"`);
  refuse([isAdapted ? 'shrinkage' : 'relevance'], `distance "${distance}"`);
  if (['divergence-shape', 'kl', 'beigi'].includes(distance)) refuse(['backgroundModels'], `distance "${distance}"`);
  if (features !== 'both') refuse(['lspWeight'], `features "${features}"`);

  return {
    ...options,
    distance,
    features,
    windows,
    lspWeight: checkNumber('lspWeight', options.lspWeight ?? 0.5, 0, 1),
    shrinkage: checkNumber('shrinkage', options.shrinkage ?? (isPaper ? 0.01 : 0.3), 0, 1),
  };
}
