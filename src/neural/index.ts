/**
 * The learned method, and voice profiles.
 * @module speaker-change/neural
 */
export { neural, type NeuralOptions } from './method.js';
export {
  createVoiceProfile,
  loadVoiceProfile,
  saveVoiceProfile,
  type VoiceProfile,
  type VoiceProfileOptions,
} from './voice-profile.js';
