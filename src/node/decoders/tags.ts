import { type ByteReader, hasText } from '../byte-reader.js';

/** Bytes that {@link tagLength} needs to see. */
export const TAG_HEAD = 32;

/** The length of the ID3v2, ID3v1 or APE tag that starts `head`, or 0. */
export function tagLength(head: Buffer): number {
  if (hasText(head, 'ID3') && head.length >= 10 && head[3] < 5) {
    const footer = head[5] & 0x10 ? 10 : 0;
    return 10 + footer + head.subarray(6, 10).reduce((size, byte) => size * 128 + (byte & 0x7f), 0);
  }
  if (hasText(head, 'APETAGEX') && head.length >= TAG_HEAD) {
    const isHeader = head[23] & 0x20;
    return TAG_HEAD + (isHeader ? head.readUInt32LE(12) : 0);
  }
  return hasText(head, 'TAG') ? 128 : 0;
}

/** Passes over any tags at the reader's position. */
export async function skipTags(bytes: ByteReader): Promise<void> {
  for (let length; (length = tagLength(await bytes.peek(TAG_HEAD))) > 0;) await bytes.skip(length);
}
