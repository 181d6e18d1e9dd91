/**
 * The background models that `ubm()` ships with.
 * @module speaker-change/background-models
 */
import { SHIPPED_MODELS } from './ubm-models.generated.js';
import { type BackgroundModels, loadBackgroundModels } from './ubm-models.js';

export type { BackgroundModels };

/**
 * Reads the two mixtures of 64 components that `ubm()` uses by default. They describe the frames that
 * `createUbmFeatures` computes behind `UBM_FRONT_END`, and no others.
 * @returns A new copy at each call, so keep the result.
 * @example
 * ```ts
 * import { shippedBackgroundModels } from 'speaker-change/background-models';
 *
 * const { lsp, mfcc } = shippedBackgroundModels();
 * console.log(mfcc.weights.length, lsp.means[0].length, mfcc.means[0].length); // 64 10 16
 * ```
 */
export function shippedBackgroundModels(): BackgroundModels {
  return loadBackgroundModels(SHIPPED_MODELS);
}
