import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { FormatError, quote } from '../formats/reading.js';
import { loadModule } from './load-module.js';

/** How to turn a file's bytes into text. */
export interface TextOptions {
  /** The encoding of a file without a byte order mark, such as `windows-1252` or `shift_jis`. The default is UTF-8. */
  encoding?: string;
}

const REPLACEMENT = '\uFFFD';

async function readBytes(path: string, maxBytes: number): Promise<Buffer> {
  const tooLarge = new RangeError(`the file is larger than the limit of ${maxBytes} bytes`);
  if ((await stat(path)).size > maxBytes) throw tooLarge;
  // A pipe has no size, so the read is bounded too.
  const bytes = Buffer.concat(await createReadStream(path, { end: maxBytes }).toArray());
  if (bytes.length > maxBytes) throw tooLarge;
  return bytes;
}

/**
 * Reads and parses a text file, and refuses one of more than `maxBytes` without reading it.
 * @param usedText Gives the pieces of the result that must be right. Bytes that are not text refuse the file only there.
 */
export async function parseTextFile<T>(
  path: string,
  { maxBytes, encoding = 'utf-8' }: TextOptions & { maxBytes: number },
  parse: (text: string) => T,
  usedText: (result: T) => readonly string[],
): Promise<T> {
  const { legacyHookDecode, normalizeEncoding } = await loadModule(
    '@exodus/bytes/encoding.js',
    () => import('@exodus/bytes/encoding.js'),
  );
  const name = normalizeEncoding(encoding);
  if (!name || name === 'replacement') throw new RangeError(`there is no text encoding ${quote(encoding)}`);
  const bytes = await readBytes(path, maxBytes);
  const result = parse(legacyHookDecode(bytes, name));
  const bad = isUtf8(bytes) ? undefined : usedText(result).find((text) => text.includes(REPLACEMENT));
  if (bad === undefined) return result;
  const excerpt = quote(bad.slice(Math.max(0, bad.indexOf(REPLACEMENT) - 30)));
  const remedy = 'if it is in a legacy code page, name that, as in --encoding windows-1252, or save it as UTF-8';
  throw new FormatError(`${excerpt} is not ${name.toUpperCase()} text; ${remedy}`);
}

/** Reads a file that this package wrote: UTF-8, unless it has been saved again with a byte order mark. */
export async function readTextFile(path: string, maxBytes: number): Promise<string> {
  return parseTextFile(path, { maxBytes }, String, (text) => [text]);
}
