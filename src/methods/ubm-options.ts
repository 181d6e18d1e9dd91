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

/** An option that the chosen distance or windows do not use is refused. All are plain data. */
export interface UbmOptions {
  /** `'paper'` gives the published system: D3 on abutting windows, under the dynamic thresholds. */
  preset?: 'paper';
  /** From 0 to 1, default 0.5: higher finds more changes. It scales `threshold` and `rise`. */
  sensitivity?: number;
  /** Default `'supervector'`; the paper's is `'d3'`. */
  distance?: UbmDistance;
  /** Default `'both'`, whose distances are fused. */
  features?: 'lsp' | 'mfcc' | 'both';
  /** The share of LSP in the fusion, from 0 to 1. Default 0.5. */
  lspWeight?: number;
  /**
   * `'turns'` compares the turn so far with the speech that follows. It is the default for `'supervector'`, and only
   * for that. The others slide along the clock; the default among them is `'abutting'`.
   */
  windows?: 'turns' | 'abutting' | 'overlapping';
  /** Seconds between the points that are tried. Default 0.4 for turns, otherwise 0.5. */
  stepSeconds?: number;
  /** For turns: the most seconds of the present turn's speech that are compared. Default 8. */
  beforeSeconds?: number;
  /** For turns: the most seconds of new speech that they are compared with. Fewer decide sooner. Default 2. */
  afterSeconds?: number;
  /** For turns: a pause multiplies the distance by up to this as it nears 2 s. Default 1.35. */
  pauseBoost?: number;
  /** For sliding windows: their length by the clock. Default 3. */
  windowSeconds?: number;
  /**
   * What a change must exceed: a fixed number or, for sliding windows, a multiple of the recent mean. The default is
   * fixed for `'supervector'`, and otherwise the paper's `{ factor: 1.8, history: 20 }`.
   */
  threshold?: Threshold;
  /** For sliding windows: how far a peak must rise. Default 0 beside a fixed threshold, otherwise a factor of 1.2. */
  rise?: Threshold;
  /** For all but `'supervector'`: the share by which covariances shrink. Default 0.3; in the paper preset 0.01. */
  shrinkage?: number;
  /** For `'supervector'`: MAP's relevance factor. Default 16. */
  relevance?: number;
  /** In place of the shipped ones: from `trainBackgroundModels` or `loadBackgroundModels`. */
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
