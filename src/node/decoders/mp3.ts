import type { ByteReader } from '../byte-reader.js';
import { cutShortAt, damagedAt } from '../errors.js';
import { type AudioBlock, blockLength, optional, type Warn } from './decoder.js';
import { skipTags, TAG_HEAD, tagLength } from './tags.js';

// The decoder passes over damage in silence, which shifts every later time. So we find the frames, and it gets no others.

const MPEG1_KBPS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0];
const MPEG2_KBPS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0];
const MPEG1_RATES = [44_100, 48_000, 32_000, 0];
const RATE_DIVISORS = [4, Infinity, 2, 1];
const MAX_FRAME_BYTES = 1441;
const FRAMES_PER_BLOCK = 32;
/** Frames in a row that tell MP3 from chance. */
const CONVINCING_RUN = 4;
const RUN_BYTES = CONVINCING_RUN * MAX_FRAME_BYTES;
/** Glitches are passed over while they could shift later times by no more than this many seconds. */
const MAX_SHIFT = 0.25;

/** Bytes that {@link looksLikeMp3} needs to see. */
export const MP3_HEAD = 3 * RUN_BYTES;

interface Frame {
  length: number;
  sampleRate: number;
  seconds: number;
  channels: number;
}

/** The layer III frame whose header is at `offset`. */
function frameAt(bytes: Buffer, offset: number): Frame | undefined {
  if (offset + 4 > bytes.length || bytes[offset] !== 0xff || (bytes[offset + 1] & 0xe6) !== 0xe2) return undefined;
  const version = (bytes[offset + 1] >> 3) & 3;
  const rates = bytes[offset + 2];
  const kbps = (version === 3 ? MPEG1_KBPS : MPEG2_KBPS)[rates >> 4];
  const sampleRate = MPEG1_RATES[(rates >> 2) & 3] / RATE_DIVISORS[version];
  if (kbps === 0 || sampleRate === 0) return undefined;
  const samples = version === 3 ? 1152 : 576;
  const length = Math.floor((125 * kbps * samples) / sampleRate) + ((rates >> 1) & 1);
  return { length, sampleRate, seconds: samples / sampleRate, channels: bytes[offset + 3] >> 6 === 3 ? 1 : 2 };
}

function startsRun(bytes: Buffer, offset: number): boolean {
  for (let count = 0; count < CONVINCING_RUN; count++) {
    const frame = frameAt(bytes, offset);
    if (!frame) return count > 1 && offset === bytes.length;
    offset += frame.length;
  }
  return true;
}

function findRun(bytes: Buffer): number {
  let offset = bytes.indexOf(0xff);
  while (offset >= 0 && !startsRun(bytes, offset)) offset = bytes.indexOf(0xff, offset + 1);
  return offset;
}

/** Whether frames begin near the start. A recorded broadcast starts in mid-frame, and taggers leave padding. */
export function looksLikeMp3(head: Buffer): boolean {
  return findRun(head.subarray(0, MP3_HEAD)) >= 0;
}

/** Moves on to the next run of frames, or to the end. Returns how many bytes on the way were not in tags. */
async function skipToFrames(bytes: ByteReader): Promise<number> {
  await skipTags(bytes);
  const start = bytes.position;
  for (;;) {
    const head = await bytes.peek(MP3_HEAD);
    const offset = findRun(head);
    const done = offset >= 0 || head.length < MP3_HEAD;
    bytes.take(offset >= 0 ? offset : head.length - (done ? 0 : RUN_BYTES));
    if (done) return bytes.position - start;
  }
}

/** Decodes MPEG layer III, with tags before, between or after the frames. */
export async function* decodeMp3(bytes: ByteReader, warn: Warn): AsyncGenerator<AudioBlock> {
  const decoder = await (await optional('@audio/decode-mp3', import('@audio/decode-mp3'))).decoder();
  let [seconds, frameBytes, shift] = [0, 0, 0];
  try {
    await skipToFrames(bytes);
    for (let head; (head = await bytes.peek(TAG_HEAD)).length > 0;) {
      const first = frameAt(head, 0);
      if (!first || tagLength(head) > 0) {
        const junk = await skipToFrames(bytes);
        const isAtEnd = (await bytes.peek(1)).length === 0;
        if (isAtEnd && junk > RUN_BYTES) warn(`what follows ${seconds.toFixed(1)} s is damaged, or is not audio`);
        if (isAtEnd || junk === 0) continue;
        if (shift === 0) warn(`passed over a glitch at ${seconds.toFixed(1)} s`);
        shift += (junk * seconds) / frameBytes;
        if (shift > MAX_SHIFT) throw damagedAt(seconds);
        continue;
      }
      head = await bytes.peek(first.length);
      if (head.length < first.length) return warn(cutShortAt(seconds));
      let [length, channels] = [0, 1];
      for (let count = 0; count < FRAMES_PER_BLOCK; count++) {
        const frame = frameAt(head, length);
        if (frame?.sampleRate !== first.sampleRate || length + frame.length > head.length) break;
        length += frame.length;
        seconds += frame.seconds;
        channels = Math.max(channels, frame.channels);
      }
      frameBytes += length;
      // Mono comes out as two equal channels.
      const block = decoder.decode(bytes.take(length));
      if (blockLength(block) > 0) {
        yield { channelData: block.channelData.slice(0, channels), sampleRate: first.sampleRate };
      }
    }
  } finally {
    decoder.free();
  }
}
