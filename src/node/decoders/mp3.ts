import { type ByteReader, hasText } from '../byte-reader.js';
import { cutShortAt, damagedAt, unreadableAfter } from '../errors.js';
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
/** Encoders differ by a frame or two on what they count. In seconds. */
const MAX_MISCOUNT = 0.1;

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

/** The seconds that a Xing, Info or VBRI header in the frame at the start of `bytes` gives its file. */
function declaredSeconds(bytes: Buffer, frame: Frame): number | undefined {
  // It follows the side information, which is all zeros in such a frame. Its size depends on version and channels.
  if (bytes[6] !== 0 || bytes[7] !== 0) return undefined;
  const body = bytes.subarray(0, frame.length);
  const xing = [13, 21, 36].find((at) => hasText(body, 'Xing', at) || hasText(body, 'Info', at));
  const countAt = xing !== undefined && body[xing + 7] & 1 ? xing + 8 : hasText(body, 'VBRI', 36) ? 50 : Infinity;
  return countAt + 4 <= body.length ? body.readUInt32BE(countAt) * frame.seconds : undefined;
}

/** Compares the frames that come with the length that their header declares. */
class LengthCheck {
  private declaredEnd = 0;
  /** Where bytes were first passed over, in seconds. */
  private glitchAt?: number;

  constructor(private readonly warn: Warn) {}

  /** Notes a glitch at this many seconds. */
  glitch(seconds: number): void {
    this.glitchAt ??= seconds;
  }

  /** Ends one file at this many seconds, and begins the next one of a joined stream. */
  restart(seconds: number, declared: number): void {
    this.end(seconds, false);
    this.declaredEnd = seconds + declared;
  }

  /** Ends a file at this many seconds. */
  end(seconds: number, isInMidFrame: boolean): void {
    const missing = this.declaredEnd - seconds;
    if (this.glitchAt !== undefined && missing > MAX_SHIFT) {
      throw damagedAt(this.glitchAt, `${missing.toFixed(1)} s of the length in its header are missing`);
    }
    if (this.glitchAt !== undefined) this.warn(`passed over a glitch at ${this.glitchAt.toFixed(1)} s`);
    if (isInMidFrame) this.warn(cutShortAt(seconds));
    else if (missing > MAX_MISCOUNT) {
      const cause = 'if frames were lost before its end, the times after them are early';
      this.warn(`the file is cut short: ${missing.toFixed(1)} s of the length in its header are missing; ${cause}`);
    }
    this.glitchAt = undefined;
  }
}

/** Decodes MPEG layer III, with tags before, between or after the frames. */
export async function* decodeMp3(bytes: ByteReader, warn: Warn): AsyncGenerator<AudioBlock> {
  const { decoder: createDecoder } = await optional('@audio/decode-mp3', () => import('@audio/decode-mp3'));
  let decoder = await createDecoder();
  const check = new LengthCheck(warn);
  let [seconds, frameBytes, shift, sampleRate] = [0, 0, 0, 0];
  try {
    await skipToFrames(bytes);
    for (let head; (head = await bytes.peek(TAG_HEAD)).length > 0;) {
      const first = frameAt(head, 0);
      if (!first || tagLength(head) > 0) {
        const junk = await skipToFrames(bytes);
        const isAtEnd = (await bytes.peek(1)).length === 0;
        if (isAtEnd && junk > RUN_BYTES) warn(unreadableAfter(seconds));
        if (isAtEnd || junk === 0) continue;
        check.glitch(seconds);
        shift += (junk * seconds) / frameBytes;
        if (shift > MAX_SHIFT) throw damagedAt(seconds);
        continue;
      }
      head = await bytes.peek(first.length);
      if (head.length < first.length) return check.end(seconds, true);
      const declared = declaredSeconds(head, first);
      if (declared !== undefined) check.restart(seconds, declared);
      // The decoder stops at the length that a header gave it, and keeps to one rate.
      if (frameBytes > 0 && (declared !== undefined || first.sampleRate !== sampleRate)) {
        const next = await createDecoder();
        decoder.free();
        decoder = next;
      }
      sampleRate = first.sampleRate;
      let [length, channels] = [0, 1];
      for (let count = 0; count < FRAMES_PER_BLOCK; count++) {
        const frame = frameAt(head, length);
        if (frame?.sampleRate !== sampleRate || length + frame.length > head.length) break;
        if (count > 0 && declaredSeconds(head.subarray(length), frame) !== undefined) break;
        length += frame.length;
        seconds += frame.seconds;
        channels = Math.max(channels, frame.channels);
      }
      frameBytes += length;
      // Mono comes out as two equal channels.
      const block = decoder.decode(bytes.take(length));
      if (blockLength(block) > 0) yield { channelData: block.channelData.slice(0, channels), sampleRate };
    }
    check.end(seconds, false);
  } finally {
    decoder.free();
  }
}
