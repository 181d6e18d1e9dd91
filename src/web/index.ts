/**
 * A detector on Web Audio, in an AudioWorklet.
 * @module speaker-change/web
 */
export { createEventStream, type DetectorEvent, type StreamOptions } from '../detector/streams.js';
export type {
  Detection,
  DetectorEvents,
  Overlap,
  ScorePoint,
  Segment,
  SegmentStart,
  SpeakerChange,
  VoiceProfile,
} from '../events.js';
export {
  attachDetector,
  type AttachOptions,
  type ChannelChoice,
  type MethodChoice,
  type WorkletMethods,
} from './attach.js';
export type { AttachedDetector, AttachedDetectorEvents } from './attached-detector.js';
export { registerMethod } from './register-method.js';
export type { AudioSource } from './sources.js';
