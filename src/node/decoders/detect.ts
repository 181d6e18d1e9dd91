import { type ByteReader, hasText } from '../byte-reader.js';
import { AudioFileError, NeedsFfmpeg } from '../errors.js';
import type { Decoder } from './decoder.js';
import { decodeFlac } from './flac.js';
import { decodeMp3, looksLikeMp3, MP3_HEAD } from './mp3.js';
import { decodeOgg } from './ogg.js';
import { skipTags } from './tags.js';
import { decodeWav, looksLikeWav } from './wav.js';

/** Containers that can hold MP3 frames among other things: AVI, AIFF, CAF, Matroska, Flash and MPEG video. */
const OTHER_CONTAINERS = ['RIFF', 'FORM', 'caff', '\x1aE\xdf\xa3', 'FLV', '\0\0\x01\xba'];

/** Picks a decoder by content. Only leading tags are consumed. */
export async function detectFormat(bytes: ByteReader): Promise<Decoder> {
  if ((await bytes.peek(1)).length === 0) throw new AudioFileError('it is empty');
  await skipTags(bytes);
  const head = await bytes.peek(12);
  if (looksLikeWav(head)) return decodeWav;
  if (hasText(head, 'fLaC')) return decodeFlac;
  if (hasText(head, 'OggS')) return decodeOgg;
  const isOther = hasText(head, 'ftyp', 4) || OTHER_CONTAINERS.some((magic) => hasText(head, magic));
  if (!isOther && looksLikeMp3(await bytes.peek(MP3_HEAD))) return decodeMp3;
  throw new NeedsFfmpeg('it is not WAV, FLAC, MP3, Ogg Vorbis or Opus; any other format');
}
