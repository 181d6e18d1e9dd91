import { describeValue } from '../checks.js';
import { ModelFileError, readModelFile, writeModelFile } from '../models/mixture-file.js';
import { checkMixture, type Mixture } from '../models/mixture.js';
import { checkLength } from '../signal/vector.js';
import { DIMENSIONS, FEATURES } from './ubm-front-end.js';

export { MAX_MODEL_FILE_SIZE, ModelFileError } from '../models/mixture-file.js';

/** What speech at large sounds like to `ubm()`. It is plain data, so it can cross to a worker. */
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

/** The models as JSON text, with a version and a checksum. Every number is kept exactly. */
export function saveBackgroundModels(models: BackgroundModels): string {
  return writeModelFile(FORMAT, FEATURES, checkBackgroundModels(models));
}

/**
 * Reads what {@link saveBackgroundModels} or `speaker-change train-ubm` wrote.
 * @throws {@link ModelFileError}
 */
export function loadBackgroundModels(text: string): BackgroundModels {
  const models = readModelFile(FORMAT, FEATURES, text);
  try {
    return checkBackgroundModels(models);
  } catch (cause) {
    throw new ModelFileError(`the model file was made for other features: ${(cause as Error).message}`, { cause });
  }
}
