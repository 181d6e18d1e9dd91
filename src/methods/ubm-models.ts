import { describeValue } from '../checks.js';
import { ModelFileError, readModelFile, writeModelFile } from '../models/mixture-file.js';
import { checkMixture, type Mixture } from '../models/mixture.js';
import { checkLength } from '../signal/vector.js';
import { DIMENSIONS, FEATURES } from './ubm-front-end.js';

export { MAX_MODEL_FILE_SIZE, ModelFileError } from '../models/mixture-file.js';

/**
 * The universal background models of `ubm()`, which describe speech in general. They are plain data, so they can be
 * sent to a worker.
 */
export interface BackgroundModels {
  /** A mixture over 10 line spectral pairs. */
  readonly lsp: Mixture;
  /** A mixture over 16 MFCCs. */
  readonly mfcc: Mixture;
}

const FORMAT = 'speaker-change/background-models';

/** Returns `value` if it holds a sound mixture, of the right dimension, for each feature. */
export function checkBackgroundModels(value: unknown): BackgroundModels {
  if (describeValue(value) !== 'Object') {
    const got = describeValue(value).slice(0, 80);
    throw new TypeError(`backgroundModels must come from loadBackgroundModels or trainBackgroundModels, got ${got}`);
  }
  for (const feature of FEATURES) {
    const { means } = checkMixture(`backgroundModels.${feature}`, (value as BackgroundModels)[feature]);
    checkLength(`each mean of backgroundModels.${feature}`, means[0], DIMENSIONS[feature]);
  }
  return value as BackgroundModels;
}

/**
 * Writes background models as JSON, with a version and a checksum. Every number is kept exactly.
 * @param models The two mixtures.
 * @returns The text of a model file.
 * @example
 * ```ts
 * import { saveBackgroundModels } from 'speaker-change';
 * import { shippedBackgroundModels } from 'speaker-change/background-models';
 *
 * console.log(JSON.parse(saveBackgroundModels(shippedBackgroundModels())).version); // 1
 * ```
 */
export function saveBackgroundModels(models: BackgroundModels): string {
  return writeModelFile(FORMAT, FEATURES, checkBackgroundModels(models));
}

/**
 * Reads what {@link saveBackgroundModels} or `speaker-change train-ubm` wrote.
 * @param text The contents of a model file.
 * @returns The two mixtures.
 * @throws {@link ModelFileError} if the file is damaged, too large, or of another kind or version.
 * @example
 * ```ts
 * import { loadBackgroundModels, ubm } from 'speaker-change';
 *
 * declare const text: string;
 * const method = ubm({ backgroundModels: loadBackgroundModels(text) });
 * ```
 */
export function loadBackgroundModels(text: string): BackgroundModels {
  const models = readModelFile(FORMAT, FEATURES, text);
  try {
    return checkBackgroundModels(models);
  } catch (cause) {
    throw new ModelFileError(`the model file was made for other features: ${(cause as Error).message}`, { cause });
  }
}
