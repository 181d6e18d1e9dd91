import type { PcmFormat } from '../../signal/pcm.js';
import { type ByteReader, hasText } from '../byte-reader.js';
import { AudioFileError, NeedsFfmpeg } from '../errors.js';
import { checkLayout } from '../limits.js';
import { MIN_PLACEHOLDER } from './containers.js';

const EXTENSIBLE = 0xfffe;
/** Encodings by format tag, then by bytes in a sample. Samples of fewer bits sit at the top of their bytes. */
const ENCODINGS: Record<number, Record<number, PcmFormat | undefined> | undefined> = {
  1: { 1: 'u8', 2: 's16le', 3: 's24le', 4: 's32le' },
  3: { 4: 'f32le', 8: 'f64le' },
  6: { 1: 'alaw' },
  7: { 1: 'mulaw' },
};
/** All that we need of a chunk is within this many bytes of its start. */
const CHUNK_HEAD = 26;
const MAX_CHUNKS = 10_000;

interface WavFormat {
  format: PcmFormat;
  sampleRate: number;
  channels: number;
  sampleBytes: number;
}

/** What the chunks before the samples say. */
export interface WavHeader extends WavFormat {
  /** `Infinity` if the writer did not know. */
  dataBytes: number;
  /** How many bytes of chunks the header says follow the samples. */
  trailerBytes: number;
}

function integerReader(isBigEndian: boolean): (bytes: Buffer, offset: number, size: number) => number {
  return (bytes, offset, size) => (isBigEndian ? bytes.readUIntBE(offset, size) : bytes.readUIntLE(offset, size));
}

function parseFormat(chunk: Buffer, isBigEndian: boolean): WavFormat {
  const integer = integerReader(isBigEndian);
  if (chunk.length < 16) throw new AudioFileError('the WAV format chunk is too short');
  let tag = integer(chunk, 0, 2);
  // The sub-format's identifier begins with the plain tag.
  if (tag === EXTENSIBLE && chunk.length >= CHUNK_HEAD) tag = chunk[24] | chunk[25];
  const [channels, sampleRate] = [integer(chunk, 2, 2), integer(chunk, 4, 4)];
  const [frameBytes, bits] = [integer(chunk, 12, 2), integer(chunk, 14, 2)];
  checkLayout(sampleRate, channels);
  const leastBytes = Math.ceil(bits / 8);
  const sampleBytes = leastBytes === 3 && frameBytes === 4 * channels ? 4 : leastBytes;
  const encoding = ENCODINGS[tag]?.[sampleBytes];
  if (!encoding) throw new NeedsFfmpeg(`WAV in encoding 0x${tag.toString(16)} with ${bits}-bit samples`);
  if (frameBytes > sampleBytes * channels) {
    throw new AudioFileError(`the WAV header contradicts itself: ${channels} × ${bits} bits in ${frameBytes} bytes`);
  }
  const format = isBigEndian ? (encoding.replace(/le$/, 'be') as PcmFormat) : encoding;
  return { format, sampleRate, channels, sampleBytes };
}

/** An odd-sized chunk is followed by a byte of padding, which some writers leave out. */
async function skipPadding(bytes: ByteReader): Promise<void> {
  const next = (await bytes.peek(5)).toString('latin1', 0, 5);
  if (/^(.(data|fmt )|[^\w])/s.test(next)) bytes.take(1);
}

/** Reads a RIFF, RIFX, RF64 or BW64 header, up to the first sample. */
export async function readWavHeader(bytes: ByteReader): Promise<WavHeader> {
  const start = bytes.position;
  const riff = await bytes.read(12);
  if (riff.length < 12) throw new AudioFileError('the WAV header is cut short');
  const isBigEndian = hasText(riff, 'RIFX');
  const integer = integerReader(isBigEndian);
  let riffBytes = integer(riff, 4, 4);
  let longDataBytes: number | undefined;
  let format: WavFormat | undefined;

  for (let count = 0; count < MAX_CHUNKS; count++) {
    const header = await bytes.read(8);
    if (header.length < 8) throw new AudioFileError('the WAV file ends before its samples begin');
    const size = integer(header, 4, 4);
    if (hasText(header, 'data')) {
      if (!format) throw new NeedsFfmpeg('a WAV file with its format after its samples');
      const dataBytes = longDataBytes ?? size;
      const trailerBytes = start + 8 + riffBytes - (bytes.position + dataBytes);
      const isUnknown = dataBytes === 0 || (!longDataBytes && size >= MIN_PLACEHOLDER && trailerBytes < 8);
      return { ...format, dataBytes: isUnknown ? Infinity : dataBytes, trailerBytes };
    }
    const chunk = await bytes.read(Math.min(size, CHUNK_HEAD));
    if (hasText(header, 'fmt ')) format = parseFormat(chunk, isBigEndian);
    if (hasText(header, 'ds64') && chunk.length >= 16) {
      [riffBytes, longDataBytes] = [Number(chunk.readBigUInt64LE(0)), Number(chunk.readBigUInt64LE(8))];
    }
    await bytes.skip(size - chunk.length);
    if (size % 2 === 1) await skipPadding(bytes);
  }
  throw new AudioFileError(`the WAV header is damaged: no samples in its first ${MAX_CHUNKS} chunks`);
}
