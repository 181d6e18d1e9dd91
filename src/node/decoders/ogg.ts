import { type ByteReader, hasText } from '../byte-reader.js';
import { bridgedAt, cutShortAt, damagedAt, NeedsFfmpeg, unreadableAfter } from '../errors.js';
import { type AudioBlock, blockLength, type Needs, optional, type Warn } from './decoder.js';
import { type OggPage, readPage } from './ogg-pages.js';
import { openOpus } from './opus.js';
import { decodeParts, isCoded, type Part } from './opus-decoder.js';

/** Seconds by which a page's clock may run ahead of the samples before that counts as a gap. */
const JITTER = 0.05;
const VORBIS_RATE_OFFSET = 12;

/** Decodes the pages of one logical stream. */
export interface PageDecoder {
  /** Ticks of a page's `granule` in a second. */
  clockRate: number;
  decode(page: OggPage): Iterable<Part>;
  /** Tells that pages before the next one were lost. */
  losePages?(): void;
  /** Set if each page's audio comes only with the next page. It gives that of the last. */
  flush?(): AudioBlock;
  free?(): void;
}

async function openCodec({ body }: OggPage, needs: Needs): Promise<PageDecoder> {
  if (hasText(body, 'OpusHead')) return openOpus(body, needs);
  if (!hasText(body, '\x01vorbis') || body.length < VORBIS_RATE_OFFSET + 4)
    throw new NeedsFfmpeg('Ogg that is neither Vorbis nor Opus');
  const decoder = await (await optional('@audio/decode-vorbis', () => import('@audio/decode-vorbis'))).decoder();
  return {
    clockRate: body.readUInt32LE(VORBIS_RATE_OFFSET),
    decode: (page) => [decoder.decode(page.bytes)],
    flush: () => decoder.flush(),
    free: () => decoder.free(),
  };
}

/** Reads the next sound page, passing over bytes that are not one. The decoders check no page, so we do. */
async function nextPage(bytes: ByteReader): Promise<{ page?: OggPage; isAfterDamage: boolean }> {
  for (let isAfterDamage = false; ; isAfterDamage = true) {
    const page = await readPage(bytes);
    if (typeof page !== 'string') return { page, isAfterDamage };
    if (page !== 'damaged') return { isAfterDamage };
    bytes.take(1);
    if (!(await bytes.skipTo('OggS'))) return { isAfterDamage: true };
  }
}

function duration(part: Part): number {
  const length = isCoded(part) ? part.length : blockLength(part);
  return length && length / part.sampleRate;
}

/** What a page tells of time. */
interface Stamp {
  /** The seconds on the link's clock at the page's end, or less than 0 if no packet ends there. */
  clock: number;
  followsLoss: boolean;
}

/** One link of a chained file: it decodes the pages, and gives the audio after a gap its time. */
class Link {
  /** The time in the file, in seconds, at which the link's clock reads 0. Unknown until a page of audio has come. */
  private origin?: number;
  /** Where the last page ended by the link's clock, in seconds from the start of the file. */
  private stampedEnd = 0;
  private hasLostPages = false;
  private heldBack: Stamp = { clock: 0, followsLoss: false };

  /** @param seconds Where the link's audio begins, and later how far it has come. */
  constructor(
    private readonly decoder: PageDecoder,
    public seconds: number,
  ) {}

  /** @param followsLoss Whether pages before this one were lost. */
  *decode(page: OggPage, followsLoss: boolean): Generator<Part> {
    if (followsLoss) this.decoder.losePages?.();
    const stamp = { clock: page.granule / this.decoder.clockRate, followsLoss };
    yield* this.place(this.decoder.decode(page), this.decoder.flush ? this.heldBack : stamp);
    this.heldBack = stamp;
  }

  /** Gives the audio of the page that the decoder held back. */
  *flush(): Generator<Part> {
    if (this.decoder.flush) yield* this.place([this.decoder.flush()], this.heldBack);
  }

  free(): void {
    this.decoder.free?.();
  }

  private *place(parts: Iterable<Part>, { clock, followsLoss }: Stamp): Generator<Part> {
    this.hasLostPages ||= followsLoss;
    // After lost pages only this page's own end tells the time. Otherwise it starts where the last one ended.
    if (this.hasLostPages && clock > 0) {
      const all = (parts = [...parts]);
      this.stampedEnd = (this.origin ??= this.seconds) + clock - all.reduce((sum, part) => sum + duration(part), 0);
      this.hasLostPages = false;
    }
    for (const part of parts) {
      if (duration(part) > 0 && this.stampedEnd > this.seconds + JITTER) part.time = this.seconds = this.stampedEnd;
      this.seconds += duration(part);
      yield part;
    }
    // A recorded broadcast starts wherever the listener came in, and players count from there.
    if (clock > 0) this.stampedEnd = (this.origin ??= this.seconds - clock) + clock;
  }
}

async function* readParts(bytes: ByteReader, warn: Warn, needs: Needs): AsyncGenerator<Part> {
  let link: Link | undefined;
  let previous: OggPage | undefined;
  let hasWarned = false;
  try {
    for (;;) {
      const { page, isAfterDamage } = await nextPage(bytes);
      if (link && (!page || page.isFirst)) yield* link.flush();
      const seconds = link?.seconds ?? 0;
      // What follows a finished stream is a tag or padding.
      if (!page) return previous?.isLast ? undefined : warn((isAfterDamage ? unreadableAfter : cutShortAt)(seconds));
      let followsLoss = false;
      if (page.isFirst) {
        if (previous?.isFirst) throw new NeedsFfmpeg('an Ogg file with several tracks');
        if (isAfterDamage && !previous?.isLast) throw damagedAt(seconds);
        const next = new Link(await openCodec(page, needs), seconds);
        link?.free();
        link = next;
      } else if (!link || page.serial !== previous?.serial) throw damagedAt(seconds);
      else if (page.sequence !== previous.sequence + 1 && (isAfterDamage || previous.granule !== 0)) {
        if (page.sequence <= previous.sequence) throw damagedAt(seconds, 'its pages are out of order');
        if (!hasWarned) warn(bridgedAt(seconds));
        hasWarned = true;
        followsLoss = true;
      }
      previous = page;
      yield* link.decode(page, followsLoss);
    }
  } finally {
    link?.free();
  }
}

/** Decodes Opus or Vorbis in Ogg, and chains of them. */
export function decodeOgg(bytes: ByteReader, warn: Warn, needs: Needs): AsyncGenerator<AudioBlock> {
  return decodeParts(readParts(bytes, warn, needs), needs.decodeStretch);
}
