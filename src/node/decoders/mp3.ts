import type { ByteReader } from '../byte-reader.js';
import { cutShortAt, damagedAt, unreadableAfter } from '../errors.js';
import { type AudioBlock, blockLength, type Needs, type Warn } from './decoder.js';
import { Mp3Decoder } from './mp3-decoder.js';
import { frameAt, MAX_FRAME_BYTES, readFileHeader } from './mp3-frame.js';
import { skipTags, TAG_HEAD, tagLength } from './tags.js';

// The decoder passes over damage in silence, which shifts every later time. So we find the frames, and it gets no others.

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

/** The whole frames at the start of `bytes`, up to the next file's header or a change of rate. */
function splitFrames(bytes: Buffer, sampleRate: number): Buffer[] {
  const frames: Buffer[] = [];
  for (let offset = 0; frames.length < FRAMES_PER_BLOCK;) {
    const frame = frameAt(bytes, offset);
    if (frame?.sampleRate !== sampleRate || offset + frame.length > bytes.length) break;
    const body = bytes.subarray(offset, (offset += frame.length));
    if (frames.length > 0 && readFileHeader(body, frame)) break;
    frames.push(body);
  }
  return frames;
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
export async function* decodeMp3(bytes: ByteReader, warn: Warn, { mayMix = false }: Needs): AsyncGenerator<AudioBlock> {
  let decoder: Mp3Decoder | undefined;
  const check = new LengthCheck(warn);
  let [seconds, frameBytes, shift, sampleRate, firstRate] = [0, 0, 0, 0, 0];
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
      const header = readFileHeader(head.subarray(0, first.length), first);
      if (header) check.restart(seconds, header.samples / first.sampleRate);
      if (!decoder || header || first.sampleRate !== sampleRate) {
        // Audio at another rate is resampled, which each change in the number of channels would interrupt.
        const next = await Mp3Decoder.open(mayMix && first.sampleRate === (firstRate ||= first.sampleRate), header);
        decoder?.free();
        decoder = next;
      }
      sampleRate = first.sampleRate;
      const frames = splitFrames(head, sampleRate);
      const { length } = bytes.take(frames.reduce((sum, frame) => sum + frame.length, 0));
      seconds += (frames.length * first.samples) / sampleRate;
      frameBytes += length;
      // A frame that tells the padding holds no audio.
      for (const block of decoder.decode(frames.slice(header?.padding ? 1 : 0)))
        if (blockLength(block) > 0) yield block;
    }
    check.end(seconds, false);
  } finally {
    decoder?.free();
  }
}
