import { MAX_SPEAKER_CHANNELS } from '../channels/limits.js';
import { SpeakerChangeDetector } from '../detector/detector.js';
import { AudioFileError } from '../node/errors.js';
import type { Needs } from '../node/decoders/decoder.js';
import { type AudioStream, openApart, openMono, type ReadOptions } from '../node/open-audio.js';
import type { AudioSource } from '../node/source.js';
import { discardSamples } from './garbage.js';
import { loadFactory, type MethodRecipe } from './method.js';

/** How to hear a recording. */
export interface HearingSettings extends Pick<ReadOptions, 'channel' | 'track' | 'raw'>, Pick<Needs, 'decodeStretch'> {
  recipe: MethodRecipe;
  /** The time of the first sample, in seconds. */
  startTime?: number;
}

/** An open recording, and the detector for it. */
export interface Hearing {
  audio: Omit<AudioStream, typeof Symbol.asyncIterator>;
  detector: SpeakerChangeDetector;
  /** Pushes all the audio, and calls `onChunk` after each part with the channels that the detector got. */
  run(onChunk: (channels: Float32Array[]) => void): Promise<void>;
}

type Warn = (message: string) => void;

/** Opens a recording as mono audio. */
export function openMix(input: AudioSource, settings: HearingSettings, onWarning: Warn): Promise<AudioStream> {
  const { channel, track, raw, decodeStretch } = settings;
  return openMono(input, { channel, track, raw, decodeStretch, fast: true, onWarning });
}

async function hearMix(input: AudioSource, settings: HearingSettings, onWarning: Warn): Promise<Hearing> {
  const { recipe, startTime } = settings;
  const method = (await loadFactory(recipe.name))(recipe.options);
  const audio = await openMix(input, settings, onWarning);
  const detector = new SpeakerChangeDetector({ sampleRate: audio.sampleRate, method, startTime });
  const run: Hearing['run'] = async (onChunk) => {
    for await (const chunk of audio) {
      detector.push(chunk);
      onChunk([chunk]);
      discardSamples(chunk.length);
    }
  };
  return { audio, detector, run };
}

async function hearChannels(input: AudioSource, settings: HearingSettings, onWarning: Warn): Promise<Hearing> {
  const { track, raw, decodeStretch, startTime } = settings;
  const { ChannelDetector } = await import('../channels/detector.js');
  const audio = await openApart(input, { track, raw, decodeStretch, fast: true, onWarning });
  const { sampleRate, channelCount } = audio;
  if (channelCount < 2 || channelCount > MAX_SPEAKER_CHANNELS) {
    await audio.close();
    throw new AudioFileError(`--by-channel needs 2 to ${MAX_SPEAKER_CHANNELS} channels; the audio has ${channelCount}`);
  }
  const detector = new ChannelDetector({ sampleRate, channels: channelCount, startTime });
  const heard = new Set<string>();
  for (const name of ['start', 'overlap'] as const) detector.on(name, ({ speaker }) => heard.add(speaker));
  const run: Hearing['run'] = async (onChunk) => {
    for await (const channels of audio) {
      detector.push(...channels);
      onChunk(channels);
      discardSamples(channelCount * channels[0].length);
    }
    detector.end();
    if (heard.size !== 1) return;
    const channel = detector.speakers.findIndex((name) => heard.has(name)) + 1;
    onWarning(`only channel ${channel} has speech of its own; if the channels hold one mix, leave out --by-channel`);
  };
  return { audio, detector, run };
}

/** Opens a recording, with the detector that the settings ask for. */
export function startHearing(input: AudioSource, settings: HearingSettings, onWarning: Warn): Promise<Hearing> {
  return (settings.recipe.byChannel ? hearChannels : hearMix)(input, settings, onWarning);
}
