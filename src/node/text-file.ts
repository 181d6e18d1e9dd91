import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';

/** Reads a UTF-8 file, and refuses one of more than `maxBytes` without reading it. */
export async function readTextFile(path: string, maxBytes: number): Promise<string> {
  const tooLarge = new RangeError(`the file is larger than the limit of ${maxBytes} bytes`);
  if ((await stat(path)).size > maxBytes) throw tooLarge;
  // A pipe has no size, so the read is bounded too.
  const bytes = Buffer.concat(await createReadStream(path, { end: maxBytes }).toArray());
  if (bytes.length > maxBytes) throw tooLarge;
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new TypeError('it is not UTF-8 text; save it with the encoding UTF-8', { cause });
  }
}
