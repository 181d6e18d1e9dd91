// The entry of the AudioWorklet's bundle: see scripts/build/worklet.ts.
import { ChannelDetector } from '../channels/detector.js';
import { bic } from '../methods/bic.js';
import { neural } from '../neural/method.js';
import { ubm } from '../methods/ubm.js';
import { weighted } from '../methods/weighted.js';
import { registerDetector } from './processor.js';
import { BY_CHANNEL_PROCESSOR } from './protocol.js';
import { registerMethod } from './register-method.js';

registerMethod('neural', neural);
registerMethod('ubm', ubm);
registerMethod('weighted', weighted);
registerMethod('bic', bic);
registerDetector(BY_CHANNEL_PROCESSOR, ({ methodOptions, startTime }, sampleRate) => {
  const detector = new ChannelDetector({ ...methodOptions, sampleRate, startTime });
  return {
    detector,
    push: (channels, silence) => detector.push(...detector.speakers.map((_, index) => channels[index] ?? silence)),
  };
});

export { registerMethod };
