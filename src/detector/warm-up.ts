import type { ChannelDetector } from '../channels/detector.js';
import { describeValue } from '../checks.js';
import { checkFunction } from '../signal/check-function.js';
import type { SpeakerChangeDetector } from './detector.js';
import { onAnyEvent } from './streams.js';
import { syntheticSyllables } from './synthetic-conversation.js';

/** As in an AudioWorklet. An engine optimises the code that is called most, so `push` must be called often. */
const CHUNK_LENGTH = 128;

/** Plays a synthetic conversation to a spare detector, a chunk at each step. */
export function* warmUpSteps(spare: SpeakerChangeDetector): Generator<void, void> {
  // With a channel for each speaker, each turn is spoken into the next one.
  const channels = new Array<Float32Array>((spare as ChannelDetector).speakers?.length ?? 1);
  const silence = new Float32Array(CHUNK_LENGTH);
  onAnyEvent(spare, () => {});
  for (const { turn, samples } of syntheticSyllables(spare.sampleRate)) {
    for (let at = 0; at + CHUNK_LENGTH <= samples.length; at += CHUNK_LENGTH) {
      channels.fill(silence)[turn % channels.length] = samples.subarray(at, at + CHUNK_LENGTH);
      yield (spare as ChannelDetector).push(...channels);
    }
  }
}

/**
 * Makes the first pushes of a live stream as quick as the later ones. It plays 24 s of synthetic speech to a spare
 * detector, so that the weights are unpacked and the code is compiled before real audio flows. Call it once in each
 * process, worker or worklet. It takes about a tenth of a second, and changes no result. `attachDetector` needs no call.
 *
 * @param create Makes a new detector like those that you will use. That one is then dropped.
 * @example
 * ```ts
 * import { SpeakerChangeDetector, warmUp } from 'speaker-change';
 *
 * const create = () => new SpeakerChangeDetector({ sampleRate: 48_000 });
 * warmUp(create);
 * const detector = create();
 * ```
 */
export function warmUp(create: () => SpeakerChangeDetector): void {
  checkFunction('create', create);
  const spare = create();
  if (typeof spare?.push !== 'function' || typeof spare.on !== 'function') {
    throw new TypeError(`create must return a new detector, got ${describeValue(spare)}`);
  }
  const steps = warmUpSteps(spare);
  while (!steps.next().done);
}
