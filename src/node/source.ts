import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { describeValue } from '../checks.js';
import { ByteReader } from './byte-reader.js';
import { AudioFileError } from './errors.js';

/** A file's path or `file:` URL, its bytes, or a stream of them such as `process.stdin`. */
export type AudioSource = string | URL | Uint8Array | AsyncIterable<Uint8Array>;

/** An open input. */
export interface Source {
  bytes: ByteReader;
  /** Set if another program can read the same bytes from this path. */
  path?: string;
  size?: number;
  close(): void;
}

async function* once(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  yield bytes;
}

/** Opens any kind of input for reading from its first byte. */
export async function openSource(input: AudioSource): Promise<Source> {
  if (typeof input === 'string' || input instanceof URL) {
    const path = typeof input === 'string' ? input : fileURLToPath(input);
    const stats = await stat(path);
    if (stats.isDirectory()) throw new AudioFileError('it is a folder, not a recording');
    const stream = createReadStream(path);
    return {
      bytes: new ByteReader(stream),
      close: () => stream.destroy(),
      ...(stats.isFile() && { path, size: stats.size }),
    };
  }
  const stream = input instanceof Uint8Array ? once(input) : input;
  if (typeof stream?.[Symbol.asyncIterator] !== 'function') {
    throw new TypeError(`audio must be a path, a file URL, bytes or a stream of bytes, got ${describeValue(input)}`);
  }
  const bytes = new ByteReader(stream);
  return { bytes, close: () => bytes.close() };
}
