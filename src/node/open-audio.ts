import { checkInteger, checkOptions } from '../checks.js';
import { MAX_CHANNELS } from '../signal/pcm.js';
import { joinChunks } from '../signal/samples.js';
import { type AudioBlock, blockLength, type Warn } from './decoders/decoder.js';
import { detectFormat } from './decoders/detect.js';
import { decodeWithFfmpeg } from './decoders/ffmpeg.js';
import { type RawFormat, rawDecoder } from './decoders/raw.js';
import { AudioFileError, NeedsFfmpeg } from './errors.js';
import { checkLayout } from './limits.js';
import { ChannelMixer } from './mixer.js';
import { type AudioSource, openSource, type Source } from './source.js';

/** How to read audio. */
export interface ReadOptions {
  /** The one channel to read, counting from 1. By default all are mixed. */
  channel?: number;
  /** Says that the input is bare samples, with no header. */
  raw?: RawFormat;
  /** Hears of flaws that leave the result usable, such as a file cut short. The default is `process.emitWarning`. */
  onWarning?: (message: string) => void;
}

/** Mono audio, decoded as it is read. Iterate over it once; leaving the loop closes it. */
export interface AudioStream extends AsyncIterable<Float32Array> {
  readonly sampleRate: number;
  /** Seconds of audio given so far. */
  readonly seconds: number;
  /** The share of the input read so far, from 0 to 1, if that is known. */
  readonly progress: number | undefined;
  /** Frees a stream that will not be iterated. */
  close(): Promise<void>;
}

/** A whole recording, in mono. */
export interface Recording {
  samples: Float32Array;
  sampleRate: number;
}

async function* decode(source: Source, raw: RawFormat | undefined, warn: Warn): AsyncGenerator<AudioBlock> {
  let hasAudio = false;
  let isUntouched = true;
  try {
    const decoder = raw ? rawDecoder(raw) : await detectFormat(source.bytes);
    isUntouched = false;
    for await (const block of decoder(source.bytes, warn)) {
      hasAudio = true;
      yield block;
    }
  } catch (error) {
    if (!(error instanceof NeedsFfmpeg)) throw error;
    const input = source.path ?? (isUntouched ? source.bytes : undefined);
    if (hasAudio || !input) throw new AudioFileError(`${error.message} cannot be read here; convert it with ffmpeg`);
    source.size = undefined;
    yield* decodeWithFfmpeg(input, error, warn);
  } finally {
    source.close();
  }
}

/** Leaves out blocks that tell nothing, and refuses what no detector could use. */
async function* checked(blocks: AsyncIterable<AudioBlock>, channel = 1): AsyncGenerator<AudioBlock> {
  let [rate, seconds] = [0, 0];
  for await (const block of blocks) {
    const { channelData, sampleRate } = block;
    if (channelData.length === 0) continue;
    checkLayout(sampleRate, channelData.length);
    if (sampleRate !== (rate ||= sampleRate)) {
      throw new AudioFileError(`the sample rate changes from ${rate} to ${sampleRate} Hz at ${seconds.toFixed(1)} s`);
    }
    if (channel > channelData.length) {
      throw new AudioFileError(`there is no channel ${channel}; the audio has ${channelData.length}`);
    }
    seconds += blockLength(block) / sampleRate;
    yield block;
  }
}

/**
 * Opens a file, or a stream of bytes, as mono audio, in flat memory. It tells WAV, FLAC, MP3, Ogg Vorbis and Opus
 * apart by content, and hands anything else to ffmpeg.
 * @throws {@link AudioFileError}, here or while iterating, if the audio is unknown, damaged or past a limit.
 */
export async function openAudio(input: AudioSource, options: ReadOptions = {}): Promise<AudioStream> {
  checkOptions('openAudio', options, ['channel', 'raw', 'onWarning']);
  const { channel, raw, onWarning = (message) => process.emitWarning(message, 'AudioFileWarning') } = options;
  if (channel !== undefined) checkInteger('channel', channel, 1, MAX_CHANNELS);

  const source = await openSource(input);
  const blocks = checked(decode(source, raw, onWarning), channel);
  const first = await blocks.next();
  if (first.done) throw new AudioFileError('it holds no audio that can be decoded');
  const { sampleRate } = first.value;
  const mixer = new ChannelMixer(sampleRate);
  let samples = 0;
  let isUsed = false;
  const close = async (): Promise<void> => void (await blocks.return(undefined));

  return {
    sampleRate,
    get seconds() {
      return samples / sampleRate;
    },
    get progress() {
      return source.size ? Math.min(1, source.bytes.position / source.size) : undefined;
    },
    close,
    async *[Symbol.asyncIterator]() {
      if (isUsed) throw new TypeError('an AudioStream can be read only once; open it again');
      isUsed = true;
      try {
        for (let next: IteratorResult<AudioBlock> = first; !next.done; next = await blocks.next()) {
          const { channelData } = next.value;
          const chunk = channel ? channelData[channel - 1] : mixer.mix(channelData);
          samples += chunk.length;
          if (chunk.length > 0) yield chunk;
        }
      } finally {
        await close();
      }
    },
  };
}

/** Reads a whole recording into memory. For long ones, use {@link openAudio}. */
export async function readAudio(input: AudioSource, options: ReadOptions = {}): Promise<Recording> {
  const audio = await openAudio(input, options);
  const chunks: Float32Array[] = [];
  for await (const chunk of audio) chunks.push(chunk);
  return { samples: joinChunks(chunks), sampleRate: audio.sampleRate };
}
