import { MAX_SAMPLE_RATE } from '../detector/detector.js';

/** At the sound card's rate, unless that is past the detector's. */
export function createContext(): AudioContext {
  const context = new AudioContext();
  if (context.sampleRate <= MAX_SAMPLE_RATE) return context;
  void context.close();
  return new AudioContext({ sampleRate: 48_000 });
}

/** Not awaited: a browser that wants a click first leaves the promise pending. */
export function wake(context: AudioContext): void {
  context.resume().catch(() => {});
}

export function checkContext(actual: BaseAudioContext, wanted?: AudioContext): void {
  if (wanted && actual !== wanted) throw new RangeError('source belongs to another AudioContext than context');
}
