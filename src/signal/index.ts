/**
 * Resampling, pre-emphasis, framing, windows and raw PCM.
 * @module speaker-change/signal
 */
export { Framer, mapFrames, splitIntoFrames, type FrameListener, type FramingOptions } from './framer.js';
export { PreEmphasis, preEmphasize } from './pre-emphasis.js';
export type { Frames, Vector } from './vector.js';
export { createWindow, type WindowOptions, type WindowShape } from './window.js';
export { toMono } from './channels.js';
export { PcmDecoder, type PcmFormat, type PcmOptions } from './pcm.js';
export { resample, Resampler, type ResamplerOptions } from './resampler.js';
export { ChannelMixer } from './mixer.js';
