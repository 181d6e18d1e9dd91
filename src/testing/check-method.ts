import { checkChoice, checkInteger, checkNumber, checkOptions, describeValue } from '../checks.js';
import { SpeakerChangeDetector } from '../detector/detector.js';
import type { Method } from '../method.js';
import { checkSamples } from '../signal/samples.js';
import { audited } from './audit.js';
import { CheckError } from './check-error.js';
import { METHOD_RULES, type MethodRule, RULES } from './method-rules.js';
import { SIGNAL_RATE, syntheticConversation } from './test-signals.js';

/** Options of {@link checkMethod}. */
export interface MethodCheckOptions {
  /**
   * Half a minute or so of mono audio in which the method finds changes, as `readAudio` returns it. The default is a
   * synthetic conversation of 24 s, which a method that has learned what speech is may well pass over.
   */
  audio?: {
    /** The samples. */
    samples: Float32Array;
    /** Their rate, in Hz. */
    sampleRate: number;
  };
  /** The rules to check. The default is all the {@link METHOD_RULES}. */
  rules?: readonly MethodRule[];
  /**
   * The most seconds by which `settledUntil` may trail the audio, up to 600. The default is 15. Give `Infinity` for a
   * method that decides only at the end of the stream.
   */
  maxDelay?: number;
  /** Chooses how the audio is cut into chunks. The default is 1. */
  seed?: number;
}

/**
 * Tests a method against the detector's contract, by running it on a few minutes of audio in all. The detector quietly
 * corrects a report that is out of order or out of range; this check fails on it, whichever rule is being tried. It
 * does not measure accuracy.
 * @param method The method under test.
 * @param options The audio, the rules and the delay that is allowed.
 * @throws {@link CheckError} for the first rule that is broken.
 * @example
 * ```ts
 * import { bic } from 'speaker-change';
 * import { checkMethod } from 'speaker-change/testing';
 *
 * checkMethod(bic(), { maxDelay: 8 });
 * ```
 */
export function checkMethod(method: Method, options: MethodCheckOptions = {}): void {
  checkOptions('checkMethod', options, ['audio', 'rules', 'maxDelay', 'seed']);
  const { rules = METHOD_RULES, maxDelay = 15 } = options;
  if (!Array.isArray(rules) || rules.length === 0) {
    throw new TypeError(
      `rules must be an array of one or more of ${METHOD_RULES.join(', ')}, got ${describeValue(rules)}`,
    );
  }
  const names = rules.map((rule) => checkChoice('each rule', rule, METHOD_RULES));
  if (maxDelay !== Infinity) checkNumber('maxDelay, unless it is Infinity,', maxDelay, 0, 600);
  const seed = checkInteger('seed', options.seed ?? 1, 0, 2 ** 31 - 1);
  const audio = options.audio ?? { samples: syntheticConversation(), sampleRate: SIGNAL_RATE };
  const samples = checkSamples('audio.samples', audio.samples);
  // The detector refuses a bad rate, and what is no method at all.
  const { sampleRate } = new SpeakerChangeDetector({ sampleRate: audio.sampleRate, method });
  checkNumber('the length of audio, in seconds,', samples.length / sampleRate, 1, Infinity);

  for (const name of names) {
    const faults: string[] = [];
    let thrown: ErrorOptions | undefined;
    try {
      const found = RULES[name]({ method: audited(method, faults), samples, sampleRate, maxDelay, seed });
      if (found) faults.push(found);
    } catch (cause) {
      faults.push(`it threw ${cause}`);
      thrown = { cause };
    }
    if (faults.length)
      throw new CheckError(`the method breaks the rule "${name}": ${faults[0]}`, name, undefined, thrown);
  }
}
