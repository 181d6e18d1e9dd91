/**
 * Turns frames and curves into decisions: speech or pause, segments, sound classes, peaks, and speaker changes.
 * @module speaker-change/decision
 */
export type { FrameWindow, ScannerOptions, WindowDistance } from './frame-window.js';
export { PauseSegmenter, segmentAtPauses, type PauseOptions, type SoundSegment, type Summary } from './pauses.js';
export { findPeaks, PeakDetector, type Peak, type PeakOptions, type Threshold } from './peaks.js';
export * from './segment-comparison.js';
export * from './segment-scanner.js';
export * from './segment-writer.js';
export * from './sensitivity.js';
export * from './sound-class.js';
export * from './speech-gate.js';
export * from './thresholds.js';
export * from './turn-scanner.js';
export * from './window-scanner.js';
export * from './window-statistics.js';
