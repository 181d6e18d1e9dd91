import { checkInteger } from '../checks.js';
import { ChannelMixer } from './mixer.js';

/**
 * Makes mono audio of separate channels, as decoders and `AudioBuffer` give them. The mix is their mean, with any
 * channel in opposite polarity inverted first. For a stream of short chunks, a {@link ChannelMixer} is steadier.
 *
 * @param channels One array of samples for each channel, all of the same length.
 * @param channel The channel to keep, counting from 1. By default all are mixed.
 * @param out Takes the mix, if there is one to make.
 * @returns The mix. A lone or picked channel is returned without a copy.
 * @example
 * ```ts
 * import { toMono } from 'speaker-change';
 *
 * declare const buffer: AudioBuffer;
 * const samples = toMono([buffer.getChannelData(0), buffer.getChannelData(1)]);
 * ```
 */
export function toMono(channels: readonly Float32Array[], channel?: number, out?: Float32Array): Float32Array {
  if (channel === undefined || channels.length === 0) return new ChannelMixer().preview(channels).mix(channels, out);
  return channels[checkInteger('channel', channel, 1, channels.length) - 1];
}
