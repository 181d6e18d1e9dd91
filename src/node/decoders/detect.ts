import { type ByteReader, hasText } from '../byte-reader.js';
import { AudioFileError, NeedsFfmpeg } from '../errors.js';
import { isQuickTime, isTransportStream } from './containers.js';
import type { Decoder } from './decoder.js';
import { decodeFlac } from './flac.js';
import { decodeMp3, looksLikeMp3, MP3_HEAD } from './mp3.js';
import { decodeOgg } from './ogg.js';
import { skipTags } from './tags.js';
import { decodeWav, looksLikeWav } from './wav.js';

/** Containers that can hold MP3 frames among other things: AVI, W64, AIFF, CAF, Matroska, Flash, ASF, NUT and MPEG. */
const OTHER_CONTAINERS = ['RIFF', 'riff', 'FORM', 'caff', '\x1aE\xdf\xa3', 'FLV', '0&\xb2u', 'nut/', '\0\0\x01\xba'];

/** Picks a decoder by content. Only leading tags are consumed. */
export async function detectFormat(bytes: ByteReader): Promise<Decoder> {
  if ((await bytes.peek(1)).length === 0) throw new AudioFileError('it is empty');
  await skipTags(bytes);
  const head = await bytes.peek(12);
  if (looksLikeWav(head)) return decodeWav;
  if (hasText(head, 'fLaC')) return decodeFlac;
  if (hasText(head, 'OggS')) return decodeOgg;
  const isOther = isQuickTime(head) || OTHER_CONTAINERS.some((magic) => hasText(head, magic));
  const start = isOther ? undefined : await bytes.peek(MP3_HEAD);
  if (start && !isTransportStream(start) && looksLikeMp3(start)) return decodeMp3;
  throw new NeedsFfmpeg('it is not WAV, FLAC, MP3, Ogg Vorbis or Opus; any other format');
}
