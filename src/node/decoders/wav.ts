import { type ByteReader, hasText } from '../byte-reader.js';
import { cutShortAt } from '../errors.js';
import type { AudioBlock, Warn } from './decoder.js';
import { BLOCK_BYTES, blockDecoder } from './raw.js';
import { tagLength } from './tags.js';
import { readWavHeader, type WavHeader } from './wav-header.js';

/** Less than this after the samples is padding, not audio that the header forgot. */
const MIN_FORGOTTEN_BYTES = 4096;
const TRAILING_CHUNK = /^(LIST|id3 |ID3 |cue |iXML|bext|JUNK)/;

/** Whether the first 12 bytes are those of a WAV file. */
export function looksLikeWav(head: Buffer): boolean {
  return ['RIFF', 'RIFX', 'RF64', 'BW64'].some((magic) => hasText(head, magic)) && hasText(head, 'WAVE', 8);
}

/** Where a list of tags begins among samples of unknown length, or -1. */
function findTagList(bytes: Buffer): number {
  let offset = bytes.indexOf('LIST');
  while (offset >= 0 && !hasText(bytes, 'INFO', offset + 8)) offset = bytes.indexOf('LIST', offset + 1);
  return offset;
}

/** Whether `next` starts a tag, a well-known chunk, or any chunk that the header has left room for. */
function startsTrailer(next: Buffer, room: number): boolean {
  const name = next.toString('latin1', 0, 4);
  const size = Math.min(next.readUInt32LE(4), next.readUInt32BE(4));
  return tagLength(next) > 0 || TRAILING_CHUNK.test(name) || (/^[ -~]+$/.test(name) && size < room);
}

/** A recorder that crashes leaves the size that it wrote last, with more samples after it. */
async function samplesGoOn(bytes: ByteReader, { dataBytes, trailerBytes }: WavHeader): Promise<boolean> {
  const head = await bytes.peek(MIN_FORGOTTEN_BYTES);
  if (head.length < MIN_FORGOTTEN_BYTES) return false;
  return ![0, dataBytes % 2].some((padding) => startsTrailer(head.subarray(padding), trailerBytes));
}

/** Decodes WAV with integer, float, µ-law or A-law samples. */
export async function* decodeWav(bytes: ByteReader, warn: Warn): AsyncGenerator<AudioBlock> {
  const header = await readWavHeader(bytes);
  const { sampleRate, sampleBytes, channels } = header;
  const decode = blockDecoder(header);
  const frameBytes = sampleBytes * channels;
  const start = bytes.position;
  let end = start + header.dataBytes;
  const seconds = (): number => (bytes.position - start) / frameBytes / sampleRate;
  // The sample rate is known even if no sample follows.
  yield decode(new Uint8Array());

  for (;;) {
    if (end - bytes.position < frameBytes) {
      if (header.dataBytes < Infinity && looksLikeWav(await bytes.peek(12))) return yield* decodeWav(bytes, warn);
      if (header.dataBytes === Infinity || !(await samplesGoOn(bytes, header))) return;
      warn(`the header says that the audio ends at ${seconds().toFixed(1)} s; what follows was read too`);
      end = header.dataBytes = Infinity;
    }
    const head = (await bytes.peek(frameBytes)).subarray(0, BLOCK_BYTES);
    if (head.length < frameBytes) break;
    const tagList = end === Infinity ? findTagList(head) : -1;
    if (tagList >= 0) end = bytes.position + tagList;
    const length = Math.min(head.length, end - bytes.position);
    yield decode(bytes.take(length - (length % frameBytes)));
  }
  if (end < Infinity) warn(cutShortAt(seconds()));
}
