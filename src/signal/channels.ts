import { checkInteger } from '../checks.js';

/**
 * Makes mono of separate channels, as decoders and `AudioBuffer` give them. A lone or picked channel is not copied.
 * @param channel The channel to keep, counting from 1. By default all are mixed.
 * @param out Takes the mix, if there is one to make.
 */
export function toMono(channels: readonly Float32Array[], channel?: number, out?: Float32Array): Float32Array {
  if (channels.length === 0) throw new RangeError('channels must hold at least one channel');
  if (channel !== undefined) return channels[checkInteger('channel', channel, 1, channels.length) - 1];
  if (channels.length === 1) return channels[0];
  const mono = out?.fill(0) ?? new Float32Array(channels[0].length);
  for (const samples of channels) {
    if (samples.length !== mono.length) {
      throw new RangeError(`channels must be equally long, got ${mono.length} and ${samples.length} samples`);
    }
    for (let i = 0; i < mono.length; i++) mono[i] += samples[i] / channels.length;
  }
  return mono;
}
