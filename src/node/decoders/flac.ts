import { type ByteReader, hasText } from '../byte-reader.js';
import { AudioFileError, bridgedAt, cutShortAt, damagedAt, NeedsFfmpeg, unreadableAfter } from '../errors.js';
import { checkLayout } from '../limits.js';
import { streamSource } from '../source.js';
import { type AudioBlock, blockLength, optional, type Warn } from './decoder.js';
import { decodeWithFfmpeg } from './ffmpeg.js';

const FILE_START = 'fLaC\0\0\0\x22';
const LONE_INFO_START = 'fLaC\x80\0\0\x22';
const STREAM_INFO_BYTES = 34;
const MAX_HEADER_BYTES = 16;
const ID3V1_BYTES = 128;
const PIECE_BYTES = 16_384;
const PIECE_SAMPLES = 65_536;
/** The sample sizes that the decoder scales rightly. */
const DECODER_BITS = [8, 16, 24, 32];

interface StreamInfo {
  /** The block as it is stored. */
  block: Buffer;
  sampleRate: number;
  bits: number;
  /** 0 if unknown. */
  samples: number;
  maxFrameSamples: number;
  maxFrameBytes: number;
}

/** Reads the metadata blocks, holding only the first: the others can be large pictures. */
async function readMetadata(bytes: ByteReader): Promise<StreamInfo> {
  await bytes.skip('fLaC'.length);
  const info = (await bytes.peek(4 + STREAM_INFO_BYTES)).subarray(4, 4 + STREAM_INFO_BYTES);
  for (let isLast = false; !isLast;) {
    const header = await bytes.read(4);
    if (header.length < 4 || info.length < STREAM_INFO_BYTES) throw new AudioFileError('the FLAC header is cut short');
    isLast = header[0] >= 0x80;
    await bytes.skip(header.readUIntBE(1, 3));
  }
  const sampleRate = info.readUIntBE(10, 3) >> 4;
  const channels = ((info[12] >> 1) & 7) + 1;
  const bits = ((info.readUInt16BE(12) >> 4) & 31) + 1;
  checkLayout(sampleRate, channels);
  if (!DECODER_BITS.includes(bits)) throw new NeedsFfmpeg(`${bits}-bit FLAC`);
  const maxFrameSamples = info.readUInt16BE(2) || PIECE_SAMPLES;
  return {
    block: info,
    sampleRate,
    bits,
    samples: info.readUIntBE(13, 5) % 2 ** 36,
    maxFrameSamples,
    maxFrameBytes: info.readUIntBE(7, 3) || (maxFrameSamples * channels * (bits + 1)) / 8 + 64,
  };
}

/**
 * How many bytes to decode next: about `frames` frames, since silence packs thousands into a few kilobytes.
 * A piece ends before a sync code, because the decoder drops a frame whose header is split between two pieces.
 */
function pieceLength(bytes: Buffer, frames: number): number {
  const limit = Math.min(bytes.length - ID3V1_BYTES, PIECE_BYTES);
  let length = limit;
  for (let at = bytes.indexOf(0xff, 1); at > 0 && at < limit && frames > 0; at = bytes.indexOf(0xff, at + 1)) {
    if ((bytes[at + 1] & 0xfe) === 0xf8 && bytes[at + 2] >= 0x10 && (bytes[at + 3] & 1) === 0) {
      length = at;
      frames--;
    }
  }
  return length;
}

/** The decoder divides by 2ⁿ − 1. Dividing by 2ⁿ gives exactly the samples of the same audio in WAV. */
function rescale(channel: Float32Array, bits: number): void {
  const range = 2 ** (bits - 1);
  const [up, down] = [range - 1, 1 / range];
  for (let i = 0; i < channel.length; i++) channel[i] = Math.floor(channel[i] * up + 0.5) * down;
}

/**
 * Hands the frames from the damage on to ffmpeg, which finds its way past it. Each frame tells its own time.
 * @param unanswered The bytes that our decoder took without giving their audio.
 */
async function* resumeAfterDamage(
  info: StreamInfo,
  unanswered: Buffer[],
  bytes: ByteReader,
  seconds: number,
  warn: Warn,
): AsyncGenerator<AudioBlock> {
  async function* rest(): AsyncGenerator<Buffer> {
    yield Buffer.concat([Buffer.from(LONE_INFO_START, 'latin1'), info.block, ...unanswered]);
    yield* bytes.rest();
  }
  const whenMissing = (): AudioFileError => damagedAt(seconds, 'reading on needs ffmpeg, which is not on the PATH');
  let hasAudio = false;
  try {
    for await (const block of decodeWithFfmpeg(streamSource(rest()), {
      whenMissing,
      warn: () => undefined,
      origin: 0,
    })) {
      if (!hasAudio && blockLength(block) === 0) continue;
      if (!hasAudio) warn(bridgedAt(seconds));
      yield hasAudio ? block : { ...block, time: block.time ?? 0 };
      hasAudio = true;
    }
  } catch (error) {
    // ffmpeg fails if it finds no frame at all.
    if (hasAudio || !(error instanceof AudioFileError) || error.time !== undefined) throw error;
  }
  if (!hasAudio) warn(unreadableAfter(seconds));
}

/** Decodes native FLAC. */
export async function* decodeFlac(bytes: ByteReader, warn: Warn): AsyncGenerator<AudioBlock> {
  const info = await readMetadata(bytes);
  const { sampleRate, bits, samples, maxFrameSamples, maxFrameBytes } = info;
  if (samples === 0 && (await bytes.peek(1)).length === 0) {
    return yield { channelData: [new Float32Array()], sampleRate };
  }
  const decoder = await (await optional('@audio/decode-flac', () => import('@audio/decode-flac'))).decoder();
  const framesPerPiece = Math.ceil(PIECE_SAMPLES / maxFrameSamples);
  let [decoded, unansweredBytes] = [0, 0];
  let unanswered: Buffer[] = [];
  const finish = (block: AudioBlock): AudioBlock => {
    decoded += blockLength(block);
    for (const channel of block.channelData) rescale(channel, bits);
    return { channelData: block.channelData, sampleRate };
  };
  try {
    for (let isLast = false; !isLast;) {
      const head = await bytes.peek(MAX_HEADER_BYTES + ID3V1_BYTES);
      isLast = head.length < MAX_HEADER_BYTES + ID3V1_BYTES;
      // A tag at the very end would spoil the last frame's checksum.
      const tagStart = isLast && hasText(head, 'TAG', head.length - ID3V1_BYTES) ? head.length - ID3V1_BYTES : Infinity;
      const piece = bytes.take(isLast ? tagStart : pieceLength(head, framesPerPiece));
      if (piece.includes(FILE_START)) {
        throw new AudioFileError('it is several FLAC files joined end to end; join them with sox or ffmpeg');
      }
      const block = decoder.decode(piece);
      // After a bad checksum the decoder gives neither audio nor an error, and hoards the rest of the file.
      if (blockLength(block) > 0) unanswered = [];
      unanswered.push(piece);
      unansweredBytes = blockLength(block) > 0 ? 0 : unansweredBytes + piece.length;
      if (unansweredBytes > 2 * maxFrameBytes + MAX_HEADER_BYTES + ID3V1_BYTES) {
        const onlyPaddingIsLeft = samples > 0 && samples - decoded <= maxFrameSamples;
        if (onlyPaddingIsLeft) break;
        return yield* resumeAfterDamage(info, unanswered, bytes, decoded / sampleRate, warn);
      }
      yield finish(block);
    }
    yield finish(decoder.flush());
    if (decoded < samples) warn(cutShortAt(decoded / sampleRate));
  } finally {
    decoder.free();
  }
}
