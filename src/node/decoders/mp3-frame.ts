import { hasText } from '../byte-reader.js';

const MPEG1_KBPS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0];
const MPEG2_KBPS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0];
const MPEG1_RATES = [44_100, 48_000, 32_000, 0];
const RATE_DIVISORS = [4, Infinity, 2, 1];
const MPEG1_MONO_HEADER = 0xfffb_00c0;
/** The sizes of a Xing header's optional fields, in the order of their flags. LAME's own fields follow them. */
const XING_FIELD_BYTES = [4, 4, 100, 4];
const LAME_PADDING_OFFSET = 21;

export const MAX_FRAME_BYTES = 1441;

/** What the header of a layer III frame says. */
export interface Frame {
  /** In bytes. */
  length: number;
  sampleRate: number;
  samples: number;
  channels: number;
}

/** What the first frame of a file may say about the others. */
export interface FileHeader {
  /** In all the frames that follow. */
  samples: number;
  /** The samples that the encoder added before and after the audio. A VBRI header does not tell them. */
  padding?: { start: number; end: number };
}

function frameLength(kbps: number, samples: number, sampleRate: number): number {
  return Math.floor((125 * kbps * samples) / sampleRate);
}

/** A mono frame at the rate of this MPEG-1 frame, with zeros after its header. It has at least `bytes`, if any has. */
export function createMonoFrame(like: Buffer, bytes: number): Buffer | undefined {
  const rate = (like[2] >> 2) & 3;
  for (let index = 1; MPEG1_KBPS[index] > 0; index++) {
    const length = frameLength(MPEG1_KBPS[index], 1152, MPEG1_RATES[rate]);
    if (length < bytes) continue;
    const frame = Buffer.allocUnsafe(length).fill(0);
    frame.writeUInt32BE(MPEG1_MONO_HEADER + (index << 12) + (rate << 10));
    return frame;
  }
  return undefined;
}

/** The layer III frame whose header is at `offset`. */
export function frameAt(bytes: Buffer, offset: number): Frame | undefined {
  if (offset + 4 > bytes.length || bytes[offset] !== 0xff || (bytes[offset + 1] & 0xe6) !== 0xe2) return undefined;
  const version = (bytes[offset + 1] >> 3) & 3;
  const rates = bytes[offset + 2];
  const kbps = (version === 3 ? MPEG1_KBPS : MPEG2_KBPS)[rates >> 4];
  const sampleRate = MPEG1_RATES[(rates >> 2) & 3] / RATE_DIVISORS[version];
  if (kbps === 0 || sampleRate === 0) return undefined;
  const samples = version === 3 ? 1152 : 576;
  const length = frameLength(kbps, samples, sampleRate) + ((rates >> 1) & 1);
  return { length, sampleRate, samples, channels: bytes[offset + 3] >> 6 === 3 ? 1 : 2 };
}

/** The Xing, Info or VBRI header in the bytes of a frame, if it has one that tells the length. */
export function readFileHeader(body: Buffer, frame: Frame): FileHeader | undefined {
  // It follows the side information, which is all zeros in such a frame. Its size depends on version and channels.
  if (body[6] !== 0 || body[7] !== 0) return undefined;
  const xing = [13, 21, 36].find((at) => hasText(body, 'Xing', at) || hasText(body, 'Info', at));
  const countAt = xing !== undefined && body[xing + 7] & 1 ? xing + 8 : hasText(body, 'VBRI', 36) ? 50 : Infinity;
  if (countAt + 4 > body.length) return undefined;
  const samples = body.readUInt32BE(countAt) * frame.samples;
  if (xing === undefined) return { samples };
  const lame = XING_FIELD_BYTES.reduce((at, size, flag) => at + size * ((body[xing + 7] >> flag) & 1), countAt);
  const hasPadding = lame + LAME_PADDING_OFFSET + 3 <= body.length && body[lame] !== 0;
  const padding = hasPadding ? body.readUIntBE(lame + LAME_PADDING_OFFSET, 3) : 0;
  return { samples, padding: { start: padding >> 12, end: padding & 0xfff } };
}
