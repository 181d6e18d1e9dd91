/**
 * The detector with its default method, the four methods, formats and transcript labelling.
 * @module speaker-change
 */
export * from './core.js';
// These three take the place of the core's, in which `method` is required.
export { detectSpeakerChanges, SpeakerChangeDetector, type DetectorOptions } from './detector/defaults.js';
export {
  ChannelDetector,
  detectByChannel,
  type ByChannelOptions,
  type ChannelDetectorOptions,
} from './channels/detector.js';
export * from './formats/index.js';
export * from './transcripts/index.js';
export { bic, type BicOptions } from './methods/bic.js';
export {
  loadBackgroundModels,
  ModelFileError,
  saveBackgroundModels,
  type BackgroundModels,
} from './methods/ubm-models.js';
export * from './methods/ubm-training.js';
export { weighted, type WeightedDistance, type WeightedOptions } from './methods/weighted.js';
export { ubm, type UbmDistance, type UbmOptions } from './methods/ubm.js';
export { neural, type NeuralOptions } from './neural/method.js';
export { loadVoiceProfile, saveVoiceProfile } from './neural/profile-format.js';
export { createVoiceProfile, type VoiceProfileOptions } from './neural/voice-profile.js';
