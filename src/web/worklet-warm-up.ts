import type { SpeakerChangeDetector } from '../detector/detector.js';
import { warmUpSteps } from '../detector/warm-up.js';

/** The context may be playing, and its audio waits during a slice. */
const SLICE_MS = 2;
/** A slow device or a slow method must not keep the page waiting. The first steps gain the most. */
const LONGEST_MS = 1000;

/** The methods that this worklet has warmed up, with their settings. */
const warmed = /* @__PURE__ */ new Set<string>();

/** Voices and models are large, and which ones they are changes no code's path. */
function describeSettings(name: string, options: object): string {
  const parts = Object.entries(options).map(([key, value]) => (typeof value === 'object' ? key : `${key}=${value}`));
  return `${name} ${parts}`;
}

/**
 * Begins to warm up a processor, unless that was done for these options before.
 * @returns A function that does one slice of the work, and returns whether it is over.
 */
export function startWarmUp(
  name: string,
  options: object,
  createSpare: () => SpeakerChangeDetector,
): (() => boolean) | undefined {
  const key = describeSettings(name, options);
  if (warmed.has(key)) return undefined;
  const deadline = Date.now() + LONGEST_MS;
  const steps = warmUpSteps(createSpare());
  return () => {
    const until = Date.now() + SLICE_MS;
    try {
      while (until < deadline && !steps.next().done) if (Date.now() >= until) return false;
    } catch {
      // A method may refuse the synthetic audio and still serve the real one. If not, the real stream reports it.
    }
    warmed.add(key);
    return true;
  };
}
