/**
 * The learned method, its two halves, and voice profiles.
 * @module speaker-change/neural
 */
export { diarize, embed, type EmbeddedFrame, Embedder, type EmbedOptions } from '../detector/halves.js';
export { neural, type NeuralOptions } from './method.js';
export { loadVoiceProfile, saveVoiceProfile, type VoiceProfile } from './profile-format.js';
export { createVoiceProfile, type VoiceProfileOptions } from './voice-profile.js';
