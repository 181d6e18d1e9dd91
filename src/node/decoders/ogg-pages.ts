import { type ByteReader, hasText } from '../byte-reader.js';

const HEADER_BYTES = 27;
const CHECKSUM_OFFSET = 22;
/** Only comments with pictures are longer, and no decoder needs those. */
const MAX_PACKET_BYTES = 1 << 20;

/** One page of an Ogg file (RFC 3533). */
export interface OggPage {
  bytes: Buffer;
  serial: number;
  sequence: number;
  /** The codec's clock after the last packet that ends on this page. */
  granule: number;
  /** Whether it begins with the rest of a packet. */
  isContinued: boolean;
  isFirst: boolean;
  isLast: boolean;
  lacing: Buffer;
  body: Buffer;
}

let checksumTable: Int32Array | undefined;

function checksum(page: Buffer): number {
  const table = (checksumTable ??= Int32Array.from({ length: 256 }, (_, byte) => {
    let value = byte << 24;
    for (let bit = 0; bit < 8; bit++) value = (value << 1) ^ (value < 0 ? 0x04c11db7 : 0);
    return value;
  }));
  let sum = 0;
  for (let i = 0; i < page.length; i++) {
    const byte = i >= CHECKSUM_OFFSET && i < CHECKSUM_OFFSET + 4 ? 0 : page[i];
    sum = (sum << 8) ^ table[(sum >>> 24) ^ byte];
  }
  return sum;
}

/** Reads the next page, or says why there is none and consumes nothing. */
export async function readPage(reader: ByteReader): Promise<OggPage | 'end' | 'cut short' | 'damaged'> {
  let head = await reader.peek(HEADER_BYTES);
  if (head.length < HEADER_BYTES) return head.length === 0 ? 'end' : 'cut short';
  if (!hasText(head, 'OggS')) return 'damaged';
  const bodyOffset = HEADER_BYTES + head[HEADER_BYTES - 1];
  head = await reader.peek(bodyOffset);
  const lacing = head.subarray(HEADER_BYTES, bodyOffset);
  const length = lacing.reduce((sum, size) => sum + size, bodyOffset);
  const bytes = (await reader.peek(length)).subarray(0, length);
  if (bytes.length < length) return bytes.includes('OggS', HEADER_BYTES) ? 'damaged' : 'cut short';
  if (checksum(bytes) !== bytes.readInt32LE(CHECKSUM_OFFSET)) return 'damaged';
  reader.take(length);
  return {
    bytes,
    serial: bytes.readUInt32LE(14),
    sequence: bytes.readUInt32LE(18),
    granule: Number(bytes.readBigInt64LE(6)),
    isContinued: (bytes[5] & 1) !== 0,
    isFirst: (bytes[5] & 2) !== 0,
    isLast: (bytes[5] & 4) !== 0,
    lacing,
    body: bytes.subarray(bodyOffset),
  };
}

/** Returns a function that gives the packets that end on each successive page. Overlong packets are cut. */
export function packetSplitter(): (page: OggPage) => Buffer[] {
  let unfinished: Buffer | undefined;
  const extend = (part: Buffer): Buffer => {
    if (!unfinished) return part;
    return unfinished.length < MAX_PACKET_BYTES ? Buffer.concat([unfinished, part]) : unfinished;
  };
  return ({ lacing, body, isContinued }) => {
    const lacksStart = isContinued && !unfinished;
    const packets: Buffer[] = [];
    let [start, end] = [0, 0];
    for (const size of lacing) {
      end += size;
      if (size === 255) continue;
      packets.push(extend(body.subarray(start, end)));
      unfinished = undefined;
      start = end;
    }
    if (start < end) unfinished = extend(body.subarray(start));
    return packets.slice(lacksStart ? 1 : 0);
  };
}
