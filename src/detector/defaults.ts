import { checkOptions } from '../checks.js';
import type { Detection } from '../events.js';
import type { Method } from '../method.js';
import { neural } from '../neural/method.js';
import * as core from './detector.js';

/** The options of a detector. */
export interface DetectorOptions extends Omit<core.DetectorOptions, 'method'> {
  /** By default `neural()` for a stream, and `neural({ latency: Infinity })` for a whole recording. */
  method?: Method;
}

/**
 * Hears when the speaker changes in one stream of audio, by default with `neural()`, which answers within 2 s. Events
 * do not depend on how the stream is cut into chunks.
 *
 * Listeners run before `push`, `skip` or `end` returns. If one throws, every event is still delivered, and the call
 * then throws that error.
 */
export class SpeakerChangeDetector extends core.SpeakerChangeDetector {
  constructor(options: DetectorOptions) {
    super(withMethod('SpeakerChangeDetector', options, neural));
  }
}

/** Finds the changes, segments and overlaps of a whole recording, by default with `neural({ latency: Infinity })`. */
export function detectSpeakerChanges(samples: Float32Array, options: DetectorOptions): Detection {
  return core.detectSpeakerChanges(
    samples,
    withMethod('detectSpeakerChanges', options, () => neural({ latency: Infinity })),
  );
}

function withMethod(owner: string, options: DetectorOptions, makeDefault: () => Method): core.DetectorOptions {
  checkOptions(owner, options, core.DETECTOR_OPTIONS);
  return { ...options, method: options.method === undefined ? makeDefault() : options.method };
}
