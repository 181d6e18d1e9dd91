import type { AudioBlock, Needs, Warn } from './decoders/decoder.js';
import { detectFormat } from './decoders/detect.js';
import { decodeWithFfmpeg } from './decoders/ffmpeg.js';
import { type RawFormat, rawDecoder } from './decoders/raw.js';
import { AudioFileError, NeedsFfmpeg } from './errors.js';
import type { Source } from './source.js';
import { followTimeStamps, keepFirstRate } from './timeline.js';

/** How to decode a source. */
export interface DecodeOptions extends Needs {
  raw?: RawFormat;
  /** The audio track, counting from 1. */
  track?: number;
  warn: Warn;
}

async function* decodeAnyFormat(
  source: Source,
  { raw, track, warn, ...needs }: DecodeOptions,
): AsyncGenerator<AudioBlock> {
  let hasAudio = false;
  try {
    if ((track ?? 1) > 1) {
      throw raw ? new AudioFileError('bare samples have only one track') : new NeedsFfmpeg(`audio track ${track}`);
    }
    const decoder = raw ? rawDecoder(raw) : await detectFormat(source.bytes);
    for await (const block of decoder(source.bytes, warn, needs)) {
      hasAudio ||= block.channelData.length > 0;
      if (hasAudio) source.replay.forget();
      yield block;
    }
  } catch (error) {
    if (!(error instanceof NeedsFfmpeg)) throw error;
    if (hasAudio) throw new AudioFileError(`${error.message} cannot follow other audio; convert the parts with ffmpeg`);
    const whenMissing = (cause: Error): AudioFileError =>
      new AudioFileError(`${error.message} needs ffmpeg, which is not on the PATH`, { cause });
    const whole = { ...source };
    // ffmpeg reads for itself, so our own position no longer tells the progress.
    source.size = undefined;
    yield* decodeWithFfmpeg(whole, { whenMissing, warn, track });
  } finally {
    source.replay.close();
  }
}

/**
 * Decodes a source to separate channels at one sample rate. Sample `n` is what a player plays at `n / sampleRate`
 * seconds. The source is closed when the blocks end, or are abandoned.
 */
export function decodeBlocks(source: Source, options: DecodeOptions): AsyncGenerator<AudioBlock> {
  return keepFirstRate(followTimeStamps(decodeAnyFormat(source, options)));
}
