import { checkOptions } from '../../checks.js';
import { PcmDecoder, type PcmFormat } from '../../signal/pcm.js';
import { AudioFileError } from '../errors.js';
import { checkLayout } from '../limits.js';
import type { AudioBlock, Decoder } from './decoder.js';

/** The most bytes decoded at once. It is more than the largest frame. */
export const BLOCK_BYTES = 65_536;

/** Describes bare samples. */
export interface RawFormat {
  /** How one sample is stored. */
  format: PcmFormat;
  /** In Hz. */
  sampleRate: number;
  /** How many channels are interleaved. Default 1. */
  channels?: number;
}

/** Returns a function that decodes successive bytes, cut anywhere, to separate channels. */
export function blockDecoder({ format, sampleRate, channels = 1 }: RawFormat): (bytes: Uint8Array) => AudioBlock {
  checkLayout(sampleRate, channels);
  const decoders = Array.from(
    { length: channels },
    (_, index) => new PcmDecoder({ format, channels, channel: index + 1 }),
  );
  let frames = 0;
  return (bytes) => {
    const channelData = decoders.map((decoder) => decoder.decode(bytes));
    const bad = format.startsWith('f') ? Math.min(...channelData.map(firstNonFinite)) : Infinity;
    if (bad < Infinity) {
      const time = (frames + bad) / sampleRate;
      throw new AudioFileError(`a sample at ${time.toFixed(1)} s is NaN or infinite; export the audio again`, { time });
    }
    frames += channelData[0].length;
    return { channelData, sampleRate };
  };
}

function firstNonFinite(samples: Float32Array): number {
  for (let i = 0; i < samples.length; i++) if (!Number.isFinite(samples[i])) return i;
  return Infinity;
}

/** A decoder of bare samples. */
export function rawDecoder(raw: RawFormat): Decoder {
  checkOptions('raw', raw, ['format', 'sampleRate', 'channels']);
  const decode = blockDecoder(raw);
  return async function* (bytes) {
    yield decode(new Uint8Array());
    for (let piece; (piece = await bytes.readSome(BLOCK_BYTES)).length > 0;) yield decode(piece);
  };
}
