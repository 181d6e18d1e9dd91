import { createMonoFrame, MAX_FRAME_BYTES } from './mp3-frame.js';

// Joint stereo mostly stores the sum of the channels (mid) and their difference (side). The mix needs only the sum, so
// its bits are moved to a mono frame, which takes a third less time to decode. The layout is that of ISO/IEC 11172-3.

const HEADER_BYTES = 4;
const CHECKSUM_BYTES = 2;
/** The second byte of a header, for MPEG-1 layer III without a checksum. */
const MPEG1 = 0xfb;
/** The high half of a header's last byte: the mode and its extension. */
const MID_SIDE = 0b0110;
/** The mode alone. */
const MONO = 0b11;
/** A frame's data may begin this many bytes back, in the frames before it. */
export const RESERVOIR_BYTES = 511;

/** Side information: its size, and the bits at which its reuse of scale factors and its granules are described. */
const STEREO_INFO = { bytes: 32, reuse: 12, granules: 20 };
const MONO_INFO = { bytes: 17, reuse: 14, granules: 18 };
const REUSE_BITS = 4;
/** The description of a granule in one channel: its size, and where its fields begin. It starts with the data's size. */
const GRANULE = { bits: 59, gain: 21, window: 33 };
/** The mean of the channels is mid / √2, and each step of gain is the fourth root of 2. */
const GAIN_STEPS = 2;

/** Channels in opposite polarity must be decoded apart. Their side takes at least as many bits as their mid. */
const MAX_SIDE_SHARE = 0.75;
const MEMORY = 0.9;

/** Reads up to 16 bits. */
function readBits(bytes: Uint8Array, at: number, count: number): number {
  const byte = at >> 3;
  return (((bytes[byte] << 16) | (bytes[byte + 1] << 8) | bytes[byte + 2]) >> (24 - (at & 7) - count)) & ~(-1 << count);
}

/** Writes up to 16 bits where there are zeros. */
function writeBits(bytes: Uint8Array, at: number, count: number, value: number): void {
  const shifted = value << (24 - (at & 7) - count);
  bytes[at >> 3] |= shifted >> 16;
  bytes[(at >> 3) + 1] |= shifted >> 8;
  bytes[(at >> 3) + 2] |= shifted;
}

function copyBits(source: Uint8Array, from: number, target: Uint8Array, to: number, count: number): void {
  for (let done = 0; done < count; done += 16) {
    const step = Math.min(16, count - done);
    writeBits(target, to + done, step, readBits(source, from + done, step));
  }
}

function windowOf(frame: Buffer, granule: number): number {
  const isSwitched = readBits(frame, granule + GRANULE.window, 1);
  return isSwitched && readBits(frame, granule + GRANULE.window, 4);
}

/** Turns the successive frames of a stereo stream into mono frames of their mix. */
export class MidExtractor {
  /** The reservoir, and then the latest frame's own data. */
  private readonly data = new Uint8Array(RESERVOIR_BYTES + MAX_FRAME_BYTES);
  private filled = 0;
  private midBits = 0;
  private sideBits = 0;

  /** Takes the next frame. Returns nothing if its mix needs both channels. */
  extract(frame: Buffer): Buffer | undefined {
    if ((frame[1] | 1) !== MPEG1 || frame[3] >> 6 === MONO) {
      this.filled = 0;
      return undefined;
    }
    const infoAt = HEADER_BYTES + (frame[1] & 1 ? 0 : CHECKSUM_BYTES);
    const info = 8 * infoAt;
    const start = 8 * (this.append(frame.subarray(infoAt + STEREO_INFO.bytes)) - readBits(frame, info, 9));
    const granules = [0, 1, 2, 3].map((index) => info + STEREO_INFO.granules + index * GRANULE.bits);
    const [mid1, side1, mid2, side2] = granules.map((at) => readBits(frame, at, 12));
    const total = mid1 + side1 + mid2 + side2;
    this.midBits = MEMORY * this.midBits + mid1 + mid2;
    this.sideBits = MEMORY * this.sideBits + side1 + side2;
    const windows = granules.map((at) => windowOf(frame, at));
    const isMidSide = frame[3] >> 4 === MID_SIDE && windows[0] === windows[1] && windows[2] === windows[3];
    const isWhole = start >= 0 && start + total <= 8 * this.filled;
    if (!isMidSide || !isWhole || this.sideBits > MAX_SIDE_SHARE * this.midBits) return undefined;

    const [monoInfo, monoData] = [8 * HEADER_BYTES, 8 * (HEADER_BYTES + MONO_INFO.bytes)];
    const mono = createMonoFrame(frame, (monoData + mid1 + mid2) / 8);
    if (!mono) return undefined;
    copyBits(frame, info + STEREO_INFO.reuse, mono, monoInfo + MONO_INFO.reuse, REUSE_BITS);
    copyGranule(frame, granules[0], mono, monoInfo + MONO_INFO.granules);
    copyGranule(frame, granules[2], mono, monoInfo + MONO_INFO.granules + GRANULE.bits);
    copyBits(this.data, start, mono, monoData, mid1);
    copyBits(this.data, start + mid1 + side1, mono, monoData + mid1, mid2);
    return mono;
  }

  /** Returns where the new bytes begin. */
  private append(bytes: Buffer): number {
    const kept = Math.min(this.filled, RESERVOIR_BYTES);
    this.data.copyWithin(0, this.filled - kept, this.filled).set(bytes, kept);
    this.filled = kept + bytes.length;
    return kept;
  }
}

function copyGranule(frame: Buffer, from: number, mono: Buffer, to: number): void {
  const rest = GRANULE.gain + 8;
  copyBits(frame, from, mono, to, GRANULE.gain);
  writeBits(mono, to + GRANULE.gain, 8, Math.max(0, readBits(frame, from + GRANULE.gain, 8) - GAIN_STEPS));
  copyBits(frame, from + rest, mono, to + rest, GRANULE.bits - rest);
}
