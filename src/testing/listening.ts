import { SpeakerChangeDetector } from '../detector/detector.js';
import { type DetectorEvent, onAnyEvent } from '../detector/streams.js';
import type { Method } from '../method.js';

/** A detector, and the list that its events land in. */
export function listen(
  method: Method,
  sampleRate: number,
): { detector: SpeakerChangeDetector; events: DetectorEvent[] } {
  const detector = new SpeakerChangeDetector({ sampleRate, method });
  const events: DetectorEvent[] = [];
  onAnyEvent(detector, (event) => events.push(event));
  return { detector, events };
}

/** All the events of a stream. */
export function eventsOf(method: Method, sampleRate: number, chunks: Iterable<Float32Array>): DetectorEvent[] {
  const { detector, events } = listen(method, sampleRate);
  for (const chunk of chunks) detector.push(chunk);
  detector.end();
  return events;
}

export function* chunksOf(samples: Float32Array, size: number): Generator<Float32Array> {
  for (let at = 0; at < samples.length; at += size) yield samples.subarray(at, at + size);
}
