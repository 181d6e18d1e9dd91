/**
 * Turns curves and frames into decisions: peaks, pauses, and speech, music or noise.
 * @module speaker-change/decision
 */
export { PauseSegmenter, segmentAtPauses, type PauseOptions, type SoundSegment, type Summary } from './pauses.js';
export { SpeechGate, type SpeechGateOptions } from './speech-gate.js';
export type { FrameWindow, ScannerOptions, WindowDistance } from './frame-window.js';
export { findPeaks, PeakDetector, type Peak, type PeakOptions, type Threshold } from './peaks.js';
export * from './turn-scanner.js';
export * from './window-scanner.js';
export * from './thresholds.js';
export { classifySound, measureSound, soundMeasures, SoundMeter } from './sound-class.js';
export type { SoundClass, SoundClassOptions, SoundMeasures, SoundMeterOptions } from './sound-class.js';
export * from './window-statistics.js';
