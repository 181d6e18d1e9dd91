import { describeValue } from '../../checks.js';
import { checkSeconds, FormatError } from '../../formats/reading.js';

/** An object in a JSON file. */
export type Fields = Record<string, unknown>;

/** Whether a JSON value is an object. */
export function isFields(value: unknown): value is Fields {
  return describeValue(value) === 'Object';
}

/** The value under a chain of keys and indices, if there is one. */
export function valueAt(value: unknown, ...keys: (string | number)[]): unknown {
  return keys.reduce((inner, key) => (typeof inner === 'object' ? (inner as Fields | null)?.[key] : undefined), value);
}

/** Refuses all but an object. Here and below, `path` names the value in the message. */
export function toFields(path: string, value: unknown): Fields {
  if (!isFields(value)) throw new FormatError(`${path} must be an object`);
  return value;
}

/** Reads each item of a list. */
export function mapList<T>(path: string, value: unknown, read: (path: string, item: unknown) => T): T[] {
  if (!Array.isArray(value)) throw new FormatError(`${path} must be a list`);
  return value.map((item, index) => read(`${path}[${index}]`, item));
}

/** Refuses all but a string. */
export function toText(path: string, value: unknown): string {
  if (typeof value !== 'string') throw new FormatError(`${path} has no text`);
  return value;
}

/**
 * Reads a start and an end, either of which may be missing.
 * @param perSecond How many of the file's units make a second.
 */
export function toTimes(path: string, start: unknown, end: unknown, perSecond = 1): { start?: number; end?: number } {
  const seconds = (name: string, value: unknown): number | undefined => {
    if (value === undefined || value === null) return undefined;
    const number = typeof value === 'string' && /^\d+(?:\.\d+)?$/.test(value) ? Number(value) : value;
    if (typeof number !== 'number') throw new FormatError(`the ${name} of ${path} must be a number`);
    const time = number / perSecond;
    // Aligners pad words, which can put the first one a moment before the start.
    return checkSeconds(`the ${name} of ${path}`, time < 0 && time > -1 ? 0 : time);
  };
  return { start: seconds('start', start), end: seconds('end', end) };
}
