import { hasText } from '../byte-reader.js';

// The little that we must know of the containers that ffmpeg reads for us.

/** Bytes that these functions need to see. */
export const CONTAINER_HEAD = 8192;

/** Programs that write to a pipe put 0 for a size, or a number near 2 or 4 GiB. */
export const MIN_PLACEHOLDER = 0x7fff_0000;

const ASF_FILE_PROPERTIES = Buffer.from('a1dcab8c47a9cf118ee400c00c205365', 'hex');
const TRANSPORT_SYNC = 0x47;
const QUICKTIME_BOXES = ['ftyp', 'moov', 'mdat', 'wide', 'free', 'skip'];

/** Whether the head is that of an MP4, M4A, MOV or 3GP file. */
export function isQuickTime(head: Buffer): boolean {
  return QUICKTIME_BOXES.some((box) => hasText(head, box, 4));
}

/** Whether the head holds MPEG transport packets: 188 bytes each, or 192 with the time code that camcorders add. */
export function isTransportStream(head: Buffer): boolean {
  const startsPackets = (at: number, size: number): boolean =>
    [0, 1, 2, 3, 4].every((packet) => head[at + packet * size] === TRANSPORT_SYNC);
  return head.subarray(0, 192).some((_, at) => startsPackets(at, 188) || startsPackets(at, 192));
}

/** Whether the container may keep its index after the audio, so that ffmpeg cannot read it from a pipe. */
export function needsSeeking(head: Buffer): boolean {
  // A fragmented MP4 file is made for streaming, and may never end.
  if (isQuickTime(head)) return !head.includes('mvex');
  if (hasText(head, 'WAVE', 8)) return !head.includes('fmt ');
  return ['caff', 'MAC ', 'TTA1', 'wvpk', 'MPCK'].some((magic) => hasText(head, magic));
}

function cafSize(head: Buffer): number {
  let offset = 8;
  while (offset + 12 <= head.length) {
    const size = Number(head.readBigInt64BE(offset + 4));
    if (size < 0) return 0;
    offset += 12 + size;
  }
  return offset;
}

/** The least size in bytes that the header gives its file, or 0 if it gives none. */
export function declaredSize(head: Buffer): number {
  if (head.length < 32) return 0;
  const known = (size: number, limit = MIN_PLACEHOLDER): number => (size < limit ? size : 0);
  const long = (offset: number): number => known(Number(head.readBigUInt64LE(offset)), Number.MAX_SAFE_INTEGER);
  // The size leaves out the 8 bytes that hold it, though some writers count them in.
  if (hasText(head, 'RIFF')) return known(head.readUInt32LE(4));
  if (hasText(head, 'FORM')) return known(head.readUInt32BE(4), 0x7f00_0000);
  if (hasText(head, 'riff')) return long(16);
  if (hasText(head, '.snd')) return known(head.readUInt32BE(4) + head.readUInt32BE(8));
  if (hasText(head, 'Creative Voice File')) return 30 + head.readUIntLE(27, 3);
  if (hasText(head, 'caff')) return cafSize(head);
  const properties = hasText(head, '0&\xb2u') ? head.indexOf(ASF_FILE_PROPERTIES) : -1;
  return properties >= 0 && properties + 48 <= head.length ? long(properties + 40) : 0;
}
