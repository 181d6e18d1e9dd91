import { isUint8Array } from 'node:util/types';

/** Reads a stream of bytes in the pieces that a parser asks for. Results are short only at the end of the stream. */
export class ByteReader {
  /** Bytes consumed so far. */
  position = 0;
  /** Bytes in the whole stream, once its end has been seen. */
  length?: number;
  private buffered: Buffer = Buffer.alloc(0);
  private readonly source: AsyncIterator<Uint8Array>;

  constructor(source: AsyncIterable<Uint8Array>) {
    this.source = source[Symbol.asyncIterator]();
  }

  /** Everything buffered, after waiting for at least `count` bytes. Consumes nothing. */
  async peek(count: number): Promise<Buffer> {
    if (this.buffered.length >= count) return this.buffered;
    const parts: Buffer[] = this.buffered.length > 0 ? [this.buffered] : [];
    for (let length = this.buffered.length; length < count;) {
      const { done, value } = await this.source.next();
      if (done) {
        this.length = this.position + length;
        break;
      }
      if (!isUint8Array(value)) throw new TypeError('an audio stream must give bytes (Uint8Array or Buffer)');
      parts.push(Buffer.from(value.buffer, value.byteOffset, value.length));
      length += value.length;
    }
    return (this.buffered = parts.length === 1 ? parts[0] : Buffer.concat(parts));
  }

  /** Consumes up to `count` of the bytes that are already buffered. */
  take(count: number): Buffer {
    const bytes = this.buffered.subarray(0, count);
    this.buffered = this.buffered.subarray(bytes.length);
    this.position += bytes.length;
    return bytes;
  }

  /** Consumes exactly `count` bytes. */
  async read(count: number): Promise<Buffer> {
    await this.peek(count);
    return this.take(count);
  }

  /** Consumes what has arrived, up to `limit` bytes, so that live input is not held back. */
  async readSome(limit: number): Promise<Buffer> {
    await this.peek(1);
    return this.take(limit);
  }

  /** Discards `count` bytes without holding them. */
  async skip(count: number): Promise<void> {
    const end = this.position + count;
    while (this.position < end && (await this.readSome(end - this.position)).length > 0);
  }

  /** The rest of the stream. */
  async *rest(): AsyncGenerator<Buffer> {
    for (let bytes; (bytes = await this.readSome(Infinity)).length > 0;) yield bytes;
  }

  /** Discards all before the next `text`, or all that is left. Returns whether it was found. */
  async skipTo(text: string): Promise<boolean> {
    for (let head; (head = await this.peek(text.length)).length >= text.length;) {
      const offset = head.indexOf(text);
      this.take(offset >= 0 ? offset : head.length - text.length + 1);
      if (offset >= 0) return true;
    }
    return false;
  }
}

/** Whether `bytes` holds the Latin-1 `text` at `offset`. */
export function hasText(bytes: Buffer, text: string, offset = 0): boolean {
  return bytes.toString('latin1', offset, offset + text.length) === text;
}
