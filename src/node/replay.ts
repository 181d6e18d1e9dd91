/** More than any header needs, and than ffmpeg reads to tell a format. */
const MAX_KEPT_BYTES = 64 * 2 ** 20;

type Read = Promise<IteratorResult<Uint8Array>>;

/** Keeps the start of a stream, so that a second decoder can begin at the first byte, as it could in a file. */
export class Replay {
  private readonly source: AsyncIterator<Uint8Array>;
  /** Promises are kept, not chunks, since a reader may be abandoned while it waits. */
  private kept: Read[] | undefined = [];
  private keptBytes = 0;
  private readers = 0;

  constructor(source: AsyncIterable<Uint8Array>) {
    this.source = source[Symbol.asyncIterator]();
  }

  /** Whether the stream can still be read from its start. */
  get isAvailable(): boolean {
    return this.kept !== undefined;
  }

  /** The stream from its first byte. Whoever was reading it before gets no more. */
  open(): AsyncIterable<Uint8Array> {
    const backlog = [...(this.kept ?? [])].reverse();
    const reader = ++this.readers;
    const next = async (): Read =>
      reader === this.readers ? (backlog.pop() ?? this.pull()) : { done: true, value: undefined };
    return { [Symbol.asyncIterator]: () => ({ next }) };
  }

  /** Stops keeping what is read. */
  forget(): void {
    this.kept = undefined;
  }

  /** Lets go of the stream. It does not wait, since a live source may never answer. */
  close(): void {
    this.forget();
    this.source.return?.().catch(() => undefined);
  }

  private async pull(): Read {
    const read = this.source.next();
    this.kept?.push(read);
    const result = await read;
    if ((this.keptBytes += result.value?.length ?? 0) > MAX_KEPT_BYTES) this.forget();
    return result;
  }
}
