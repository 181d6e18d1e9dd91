import type { DetectorEvent } from '../detector/streams.js';

/** What the page tells a new processor. */
export interface ProcessorSettings {
  methodOptions: object;
  channel?: number;
}

/** What a processor tells the page. Any message the other way ends the stream. */
export type ProcessorMessage =
  | { type: 'ready' }
  | { type: 'started'; contextTime: number }
  | { type: 'events'; events: DetectorEvent[]; settledUntil: number }
  | { type: 'ended' }
  | { type: 'failed'; name: string; message: string };

export function processorName(method: string): string {
  return `speaker-change:${method}`;
}
