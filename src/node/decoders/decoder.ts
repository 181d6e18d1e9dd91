import type { ByteReader } from '../byte-reader.js';
import { NeedsFfmpeg } from '../errors.js';
import { loadModule } from '../load-module.js';
import { protectDecodersFromBun } from './bun.js';
import type { decodeOpusStretch } from './opus-decoder.js';

/** Some decoded audio, which the receiver may overwrite. It may be empty. */
export interface AudioBlock {
  channelData: Float32Array[];
  sampleRate: number;
  /** Where the file's time stamps put it, in seconds. By default it follows the block before. */
  time?: number;
}

/** Takes news of a flaw that leaves the result usable. */
export type Warn = (message: string) => void;

/** What the receiver needs of the audio, and offers. A decoder that can save no work by it gives all there is. */
export interface Needs {
  /** Only the mix is used, so a block may hold the mean of channels that do not cancel each other. */
  mayMix?: boolean;
  /** Only what the methods hear is used: nothing above 8 kHz, and not the exact samples. */
  fast?: boolean;
  /** Decodes a stretch of Opus, perhaps on another thread. The decoder then reads ahead. */
  decodeStretch?: typeof decodeOpusStretch;
}

/** Decodes one format from its first byte. */
export type Decoder = (bytes: ByteReader, warn: Warn, needs: Needs) => AsyncGenerator<AudioBlock>;

/** Samples in each channel of a block. */
export function blockLength(block: AudioBlock): number {
  return block.channelData[0]?.length ?? 0;
}

/** The samples of a block from `start` to `end`, without a copy. */
export function sliceBlock(block: AudioBlock, start: number, end?: number): AudioBlock {
  return { ...block, channelData: block.channelData.map((samples) => samples.subarray(start, end)) };
}

/** Loads an optional package, which users may have left out. */
export async function optional<T>(name: string, load: () => Promise<T>): Promise<T> {
  protectDecodersFromBun();
  try {
    return await loadModule(name, load);
  } catch (cause) {
    const packageName = name.split('/', 2).join('/');
    throw new NeedsFfmpeg(`without the optional package ${packageName}, this format`, { cause });
  }
}
