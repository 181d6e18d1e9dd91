import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { isUint8Array } from 'node:util/types';
import { describeValue } from '../checks.js';
import { ByteReader } from './byte-reader.js';
import { AudioFileError } from './errors.js';
import { Replay } from './replay.js';

/** A file's path or `file:` URL, its bytes, or a stream of them such as `process.stdin`. */
export type AudioSource = string | URL | Uint8Array | AsyncIterable<Uint8Array>;

/** An open input. */
export interface Source {
  /** The reader that the first decoder uses. */
  bytes: ByteReader;
  replay: Replay;
  /** Set if another program can read the same bytes from this path. */
  path?: string;
  /** In bytes, if it is a file. */
  size?: number;
}

/** Not `instanceof`, because jsdom has a `URL` class beside Node's. */
const isUrl = (value: unknown): value is URL => describeValue(value) === 'URL';

async function* once(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  yield bytes;
}

/** A file that is never read is never opened, so it needs no closing. */
async function* readLazily(path: string): AsyncGenerator<Uint8Array> {
  yield* createReadStream(path);
}

/** An input that can be read only in order. */
export function streamSource(stream: AsyncIterable<Uint8Array>): Source {
  const replay = new Replay(stream);
  return { bytes: new ByteReader(replay.open()), replay };
}

/** Opens any kind of input for reading from its first byte. */
export async function openSource(input: AudioSource): Promise<Source> {
  if (typeof input === 'string' || isUrl(input)) {
    const path = typeof input === 'string' ? input : fileURLToPath(input.href);
    const stats = await stat(path);
    if (stats.isDirectory()) throw new AudioFileError('it is a folder, not a recording');
    // In another process, a name such as /dev/stdin means something else.
    const isShared = stats.isFile() && !/^\/(dev\/(fd\/|stdin)|proc\/self\/)/.test(path);
    return { ...streamSource(readLazily(path)), ...(isShared && { path, size: stats.size }) };
  }
  const stream = isUint8Array(input) ? once(input) : input;
  if (typeof stream?.[Symbol.asyncIterator] !== 'function') {
    throw new TypeError(`audio must be a path, a file URL, bytes or a stream of bytes, got ${describeValue(input)}`);
  }
  return streamSource(stream);
}
