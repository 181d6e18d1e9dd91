import { checkChoice, checkInteger, checkOptions } from '../checks.js';
import { ChannelMixer } from '../signal/mixer.js';
import { MAX_CHANNELS } from '../signal/pcm.js';
import { joinChunks } from '../signal/samples.js';
import { decodeBlocks } from './decode.js';
import type { AudioBlock, Needs } from './decoders/decoder.js';
import type { RawFormat } from './decoders/raw.js';
import { AudioFileError } from './errors.js';
import { MAX_TRACKS } from './limits.js';
import { type AudioSource, openSource } from './source.js';

/** How to read audio. */
export interface ReadOptions {
  /** The one channel to read, counting from 1. By default all are mixed. */
  channel?: number;
  /** The audio track to read, counting from 1. By default it is the one that the file marks as default, or its first. */
  track?: number;
  /** Says that the input is bare samples, with no header. */
  raw?: RawFormat;
  /**
   * Decodes only what the methods hear, where that saves time, as the command does. Opus then comes out at 16 kHz, and
   * its samples are close to the exact ones but not equal. Default `false`.
   */
  fast?: boolean;
  /** Hears of flaws that leave the result usable, such as a file cut short. The default is `process.emitWarning`. */
  onWarning?: (message: string) => void;
}

/**
 * Audio, decoded as it is read. Iterate over it once; leaving the loop closes it.
 * @typeParam Chunk What it yields: by default, mono samples.
 */
export interface AudioStream<Chunk = Float32Array> extends AsyncIterable<Chunk> {
  /** In Hz. Where the file changes to another rate, it is resampled to this one. */
  readonly sampleRate: number;
  /** Seconds of audio given so far. */
  readonly seconds: number;
  /** The share of the input read so far, from 0 to 1, if that is known. */
  readonly progress: number | undefined;
  /** Frees a stream that will not be iterated. */
  close(): Promise<void>;
}

/** Audio that yields an array of samples for each channel. */
export interface ChannelStream extends AudioStream<Float32Array[]> {
  /** How many channels there are. */
  readonly channelCount: number;
}

/** A whole recording, with its channels apart. */
export interface ChannelRecording {
  /** The samples of each channel, from -1 to 1. */
  channels: Float32Array[];
  /** In Hz. */
  sampleRate: number;
}

/** A whole recording, in mono. */
export interface Recording {
  /** From -1 to 1. */
  samples: Float32Array;
  /** In Hz. */
  sampleRate: number;
}

async function* withChannel(blocks: AsyncIterable<AudioBlock>, channel = 1): AsyncGenerator<AudioBlock> {
  for await (const block of blocks) {
    const count = block.channelData.length;
    if (channel > count) throw new AudioFileError(`there is no channel ${channel}; the audio has ${count}`);
    yield block;
  }
}

/** @param toChunk Gets the channels of each block, and how many the first block had. */
async function openStream<Chunk>(
  input: AudioSource,
  options: ReadOptions & Needs,
  toChunk: (channels: Float32Array[], firstCount: number) => Chunk,
): Promise<AudioStream<Chunk> & { channelCount: number }> {
  const { channel, onWarning = (message) => process.emitWarning(message, 'AudioFileWarning'), ...decoding } = options;
  const { track, fast } = decoding;
  if (channel !== undefined) checkInteger('channel', channel, 1, MAX_CHANNELS);
  if (track !== undefined) checkInteger('track', track, 1, MAX_TRACKS);
  if (fast !== undefined) checkChoice('fast', fast, [true, false]);

  const source = await openSource(input);
  const blocks = withChannel(decodeBlocks(source, { ...decoding, warn: onWarning }), channel);
  const first = await blocks.next();
  if (first.done) throw new AudioFileError('it holds no audio that can be decoded');
  const { sampleRate } = first.value;
  const channelCount = first.value.channelData.length;
  let samples = 0;
  let isUsed = false;
  const close = async (): Promise<void> => void (await blocks.return(undefined));

  return {
    sampleRate,
    channelCount,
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
          if (channelData[0].length === 0) continue;
          const chunk = toChunk(channelData, channelCount);
          samples += channelData[0].length;
          yield chunk;
        }
      } finally {
        await close();
      }
    },
  };
}

/** {@link openAudio}, for a caller that may also offer another thread. */
export function openMono(input: AudioSource, options: ReadOptions & Needs): Promise<AudioStream> {
  const { channel } = options;
  if (channel !== undefined) return openStream(input, options, (channels) => channels[channel - 1]);
  const mixer = new ChannelMixer();
  return openStream(input, { ...options, mayMix: true }, (channels) => mixer.mix(channels, channels[0]));
}

/** {@link openChannels}, for a caller that may also offer another thread. */
export function openApart(input: AudioSource, options: ReadOptions & Needs): Promise<ChannelStream> {
  return openStream(input, options, (channels, firstCount) => {
    if (channels.length === firstCount) return channels;
    throw new AudioFileError(`the number of channels changes from ${firstCount} to ${channels.length}`);
  });
}

/**
 * Opens a file, or a stream of bytes, as mono audio that is decoded as you iterate, in constant memory. WAV, FLAC, MP3,
 * Ogg Vorbis and Opus are told apart by content, and anything else is handed to ffmpeg. Gaps in the time stamps and a
 * late start become silence, so that times are those that a player shows.
 *
 * @param input The recording.
 * @param options Which track and channel to read, and who hears of flaws.
 * @throws {@link AudioFileError}, here or while iterating, if the audio is unknown, damaged or past a limit.
 * @example
 * ```ts
 * import { SpeakerChangeDetector } from 'speaker-change';
 * import { openAudio } from 'speaker-change/node';
 *
 * const audio = await openAudio('interview.mp3');
 * const detector = new SpeakerChangeDetector({ sampleRate: audio.sampleRate });
 * detector.on('change', ({ time, speaker }) => console.log(time, speaker));
 * for await (const chunk of audio) detector.push(chunk);
 * detector.end();
 * ```
 */
export async function openAudio(input: AudioSource, options: ReadOptions = {}): Promise<AudioStream> {
  checkOptions('openAudio', options, ['channel', 'track', 'raw', 'fast', 'onWarning']);
  return openMono(input, options);
}

/**
 * Like {@link openAudio}, but keeps the channels apart, as a `ChannelDetector` takes them.
 *
 * @param input The recording.
 * @param options Which track to read, and who hears of flaws.
 * @throws {@link AudioFileError} as {@link openAudio} does, and if the number of channels changes.
 * @example
 * ```ts
 * import { ChannelDetector } from 'speaker-change';
 * import { openChannels } from 'speaker-change/node';
 *
 * const audio = await openChannels('podcast.flac');
 * const detector = new ChannelDetector({ sampleRate: audio.sampleRate, channels: audio.channelCount });
 * detector.on('segment', console.log);
 * for await (const channels of audio) detector.push(...channels);
 * detector.end();
 * ```
 */
export async function openChannels(
  input: AudioSource,
  options: Omit<ReadOptions, 'channel'> = {},
): Promise<ChannelStream> {
  checkOptions('openChannels', options, ['track', 'raw', 'fast', 'onWarning']);
  return openApart(input, options);
}

/**
 * Reads a whole recording into memory, as mono audio. For long ones, use {@link openAudio}.
 *
 * @param input The recording.
 * @param options Which track and channel to read, and who hears of flaws.
 * @throws {@link AudioFileError} if the audio is unknown, damaged or past a limit.
 * @example
 * ```ts
 * import { detectSpeakerChanges } from 'speaker-change';
 * import { readAudio } from 'speaker-change/node';
 *
 * const { samples, sampleRate } = await readAudio('interview.mp3');
 * const { segments } = detectSpeakerChanges(samples, { sampleRate });
 * ```
 */
export async function readAudio(input: AudioSource, options: ReadOptions = {}): Promise<Recording> {
  const audio = await openAudio(input, options);
  const chunks: Float32Array[] = [];
  for await (const chunk of audio) chunks.push(chunk);
  return { samples: joinChunks(chunks), sampleRate: audio.sampleRate };
}

/**
 * Reads a whole recording into memory, with its channels apart. For long ones, use {@link openChannels}.
 *
 * @param input The recording.
 * @param options Which track to read, and who hears of flaws.
 * @throws {@link AudioFileError} as {@link openChannels} does.
 * @example
 * ```ts
 * import { readChannels } from 'speaker-change/node';
 *
 * const { channels, sampleRate } = await readChannels('call.wav');
 * ```
 */
export async function readChannels(
  input: AudioSource,
  options: Omit<ReadOptions, 'channel'> = {},
): Promise<ChannelRecording> {
  const audio = await openChannels(input, options);
  const chunks: Float32Array[][] = [];
  for await (const chunk of audio) chunks.push(chunk);
  const join = (_: unknown, index: number): Float32Array => joinChunks(chunks.map((chunk) => chunk[index]));
  return { channels: Array.from({ length: audio.channelCount }, join), sampleRate: audio.sampleRate };
}
