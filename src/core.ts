/**
 * The detector without a default method, and the interface that a method implements. It holds no weights.
 * @module speaker-change/core
 */
export { detectSpeakerChanges, SpeakerChangeDetector, type DetectorOptions } from './detector/detector.js';
export type {
  Detection,
  DetectionInput,
  DetectorEvents,
  Overlap,
  ScorePoint,
  Segment,
  SegmentStart,
  SpeakerChange,
  VoiceProfile,
} from './events.js';
export {
  MAX_RESAMPLING_DELAY,
  speakerLabel,
  type Method,
  type MethodStream,
  type Reporter,
  type StreamContext,
} from './method.js';
export { toMono } from './signal/channels.js';
export { ChannelMixer } from './signal/mixer.js';
export { PcmDecoder, type PcmFormat, type PcmOptions } from './signal/pcm.js';
export {
  createEventStream,
  onAnyEvent,
  streamEvents,
  type AudioChunk,
  type DetectorEvent,
  type StreamOptions,
} from './detector/streams.js';
export { warmUp } from './detector/warm-up.js';
