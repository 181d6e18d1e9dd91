import { type ByteReader, hasText } from '../byte-reader.js';
import { cutShortAt, damagedAt, NeedsFfmpeg } from '../errors.js';
import { type AudioBlock, blockLength, optional, type Warn } from './decoder.js';
import { type OggPage, readPage } from './ogg-pages.js';
import { openOpus } from './opus.js';

/** Decodes the pages of one logical stream. */
export interface PageDecoder {
  decode(page: OggPage): Iterable<AudioBlock>;
  /** Gives whatever was held back. */
  flush?(): AudioBlock;
  free(): void;
}

async function openCodec({ body }: OggPage): Promise<PageDecoder> {
  if (hasText(body, 'OpusHead')) return openOpus(body);
  if (!hasText(body, '\x01vorbis')) throw new NeedsFfmpeg('Ogg that is neither Vorbis nor Opus');
  const decoder = await (await optional('@audio/decode-vorbis', import('@audio/decode-vorbis'))).decoder();
  return { decode: (page) => [decoder.decode(page.bytes)], flush: () => decoder.flush(), free: () => decoder.free() };
}

/** Decodes Opus or Vorbis in Ogg, and chains of them. The decoders check no page, so we do. */
export async function* decodeOgg(bytes: ByteReader, warn: Warn): AsyncGenerator<AudioBlock> {
  let decoder: PageDecoder | undefined;
  let previous: OggPage | undefined;
  let seconds = 0;
  try {
    for (;;) {
      const page = await readPage(bytes);
      if (typeof page === 'string' || page.isFirst) {
        if (decoder?.flush) yield decoder.flush();
        decoder?.free();
        decoder = undefined;
      }
      if (typeof page === 'string') {
        // What follows a finished stream is a tag or padding, unless it holds more pages.
        if (previous?.isLast && page === 'damaged' && !(await holdsPage(bytes))) return;
        if (page === 'damaged') throw damagedAt(seconds);
        if (page === 'cut short' && !previous?.isLast) warn(cutShortAt(seconds));
        return;
      }
      if (page.isFirst) {
        if (previous?.isFirst) throw new NeedsFfmpeg('an Ogg file with several tracks');
        decoder = await openCodec(page);
      } else if (!previous || !follows(page, previous)) throw damagedAt(seconds);
      previous = page;
      for (const block of decoder?.decode(page) ?? []) {
        if (blockLength(block) > 0) seconds += blockLength(block) / block.sampleRate;
        yield block;
      }
    }
  } finally {
    decoder?.free();
  }
}

/** A recorded broadcast jumps from its headers, whose clock reads 0, to wherever the listener came in. */
function follows(page: OggPage, previous: OggPage): boolean {
  return page.serial === previous.serial && (page.sequence === previous.sequence + 1 || previous.granule === 0);
}

async function holdsPage(bytes: ByteReader): Promise<boolean> {
  for await (const piece of bytes.rest()) if (piece.includes('OggS')) return true;
  return false;
}
