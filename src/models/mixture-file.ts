import { describeValue } from '../checks.js';
import { NamedError } from '../named-error.js';
import { checkMixture, type Mixture } from './mixture.js';

/** The most characters in a model file. The largest mixtures need about a third as many. */
export const MAX_MODEL_FILE_SIZE = 32 * 2 ** 20;
/** The most arrays and objects in one. Tiny nested arrays cost `JSON.parse` far more memory than their text. */
const MAX_CONTAINERS = 20_000;
const VERSION = 1;

/** A model file that is damaged, too large, or of another kind or version. */
export class ModelFileError extends NamedError {
  protected static override readonly errorName = 'ModelFileError';
}

/** 32-bit FNV-1a, which notices a changed digit that would still be a valid number. */
function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

function toJson(mixtures: Record<string, Mixture>, names: readonly string[]): object {
  const entries = names.map((name) => {
    const { weights, means, variances } = checkMixture(name, mixtures[name]);
    const [meanRows, varianceRows] = [means, variances].map((rows) => rows.map((row) => Array.from(row)));
    return [name, { weights: Array.from(weights), means: meanRows, variances: varianceRows }] as const;
  });
  return Object.fromEntries(entries);
}

/** The text of a file of `format` that holds the mixtures with these names. */
export function writeModelFile<Name extends string>(
  format: string,
  names: readonly Name[],
  mixtures: Record<Name, Mixture>,
): string {
  const body = toJson(mixtures, names);
  return `${JSON.stringify({ format, version: VERSION, checksum: checksum(JSON.stringify(body)), ...body })}\n`;
}

function parse(text: string): Record<string, unknown> | null {
  if (text.length > MAX_MODEL_FILE_SIZE || text.split(/[[{]/, MAX_CONTAINERS + 2).length > MAX_CONTAINERS + 1) {
    throw new ModelFileError(
      `the model file is too large: the limits are ${MAX_MODEL_FILE_SIZE} characters and ${MAX_CONTAINERS} arrays`,
    );
  }
  try {
    return JSON.parse(text.trim());
  } catch (cause) {
    throw new ModelFileError('the model file is not JSON in UTF-8: it is cut short, damaged or something else', {
      cause,
    });
  }
}

/** The inverse of {@link writeModelFile}. */
export function readModelFile<Name extends string>(
  format: string,
  names: readonly Name[],
  text: string,
): Record<Name, Mixture> {
  if (typeof text !== 'string') throw new TypeError(`a model file must be given as text, got ${describeValue(text)}`);
  const file = parse(text);
  const brief = (value: unknown): string => describeValue(value).slice(0, 80);
  if (file?.format !== format) {
    throw new ModelFileError(`the model file's format must be "${format}", got ${brief(file?.format)}`);
  }
  if (file.version !== VERSION) {
    throw new ModelFileError(
      `the model file has version ${brief(file.version)}; this release reads version ${VERSION}`,
    );
  }
  let body: object;
  try {
    body = toJson(file as Record<string, Mixture>, names);
  } catch (cause) {
    throw new ModelFileError(`the model file is damaged: ${(cause as Error).message}`, { cause });
  }
  if (checksum(JSON.stringify(body)) !== file.checksum) {
    throw new ModelFileError('the model file is damaged: its numbers do not match its checksum');
  }
  return body as Record<Name, Mixture>;
}

const MIXTURE_FORMAT = 'speaker-change/mixture';

/**
 * Writes a mixture as JSON, with a version and a checksum. Every number is kept exactly.
 * @param mixture The mixture to store.
 * @returns The text of a model file.
 * @example
 * ```ts
 * import { saveMixture } from 'speaker-change/models';
 *
 * const text = saveMixture({ weights: [1], means: [[0]], variances: [[1]] });
 * console.log(JSON.parse(text).format); // speaker-change/mixture
 * ```
 */
export function saveMixture(mixture: Mixture): string {
  return writeModelFile(MIXTURE_FORMAT, ['mixture'], { mixture });
}

/**
 * Reads what {@link saveMixture} wrote.
 * @param text The contents of a model file.
 * @returns The mixture.
 * @throws {@link ModelFileError} if the file is damaged, too large, or of another kind or version.
 * @example
 * ```ts
 * import { loadMixture, saveMixture } from 'speaker-change/models';
 *
 * const text = saveMixture({ weights: [1], means: [[7]], variances: [[1]] });
 * console.log(loadMixture(text).means[0][0]); // 7
 * ```
 */
export function loadMixture(text: string): Mixture {
  return readModelFile(MIXTURE_FORMAT, ['mixture'], text).mixture;
}
