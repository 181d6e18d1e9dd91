/**
 * Reading audio files and streams in Node.
 * @module speaker-change/node
 */
export type { RawFormat } from './decoders/raw.js';
export { AudioFileError } from './errors.js';
export { readLabels } from './labelled.js';
export {
  type AudioStream,
  type ChannelRecording,
  type ChannelStream,
  openAudio,
  openChannels,
  readAudio,
  readChannels,
  type ReadOptions,
  type Recording,
} from './open-audio.js';
export type { AudioSource } from './source.js';
export type { TextOptions } from './text-file.js';
