import type { DetectorEvent } from '../detector/streams.js';
import type { Detection, VoiceProfile } from '../events.js';

/** What the page tells a new processor. */
export interface ProcessorSettings {
  /** The options of the method, or of a `ChannelDetector`. */
  methodOptions: object;
  channel?: number;
  startTime?: number;
  /** Whether to warm up before it is ready. */
  warmsUp?: boolean;
}

/** An error as plain data. Not every browser can send the object itself. */
export interface Failure {
  name: string;
  message: string;
}

/** What each of the detector's calls returns, when the page asks for it. */
export interface Results {
  voices: VoiceProfile[];
  refine: Detection;
}

/** What one such call returned or threw. */
export type Answer<Value = Results[keyof Results]> = { value: Value } | { failure: Failure };

/** The answers that hold once the stream is over. They are sent unasked, since the worklet may then be gone. */
export type LastAnswers = Record<keyof Results, Answer>;

/** What the page tells a processor. Calls are answered in order, and `warm-up` answers the processor's `warming`. */
export type PageMessage = 'warm-up' | 'end' | keyof Results;

/** What a processor tells the page. */
export type ProcessorMessage =
  | { type: 'warming' }
  | { type: 'ready' }
  | { type: 'started'; contextTime: number }
  | { type: 'events'; events: DetectorEvent[]; settledUntil: number }
  | { type: 'answer'; answer: Answer }
  | { type: 'ended'; answers?: LastAnswers }
  | ({ type: 'failed'; answers?: LastAnswers } & Failure);

/** The name of the processor for a channel for each speaker. No method's processor can have it. */
export const BY_CHANNEL_PROCESSOR = 'speaker-change/by-channel';

export function processorName(method: string): string {
  return `speaker-change:${method}`;
}
