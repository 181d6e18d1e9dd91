import { SpeakerChangeDetector } from '../detector/detector.js';
import type { Method } from '../method.js';
import { ChannelMixer } from '../signal/mixer.js';
import { registerDetector } from './processor.js';
import { processorName } from './protocol.js';

/**
 * Makes a method of your own available to {@link attachDetector}. Call it at the top of a module that you give as
 * `workletUrl`.
 *
 * @param name What the page calls the method.
 * @param create Gets the options that stand beside `name` in `method`.
 * @example
 * ```ts
 * import { bic, type BicOptions } from 'speaker-change';
 * import { registerMethod } from 'speaker-change/web';
 *
 * registerMethod('eager', (options: BicOptions) => bic({ sensitivity: 0.8, ...options }));
 * ```
 */
export function registerMethod<Options>(name: string, create: (options: Options) => Method): void {
  registerDetector(processorName(name), ({ methodOptions, channel, startTime }, sampleRate) => {
    const detector = new SpeakerChangeDetector({ sampleRate, startTime, method: create(methodOptions as Options) });
    const mixer = new ChannelMixer();
    let mix: Float32Array | undefined;
    return {
      detector,
      push(channels, silence): void {
        if (channels.length < (channel ?? 1)) detector.push(silence);
        else detector.push(channel ? channels[channel - 1] : mixer.mix(channels, (mix ??= silence.slice())));
      },
    };
  });
}
