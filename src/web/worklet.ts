// The entry of the AudioWorklet's bundle: see scripts/build/worklet.ts.
import { bic } from '../methods/bic.js';
import { neural } from '../neural/method.js';
import { ubm } from '../methods/ubm.js';
import { weighted } from '../methods/weighted.js';
import { registerMethod } from './processor.js';

registerMethod('neural', neural);
registerMethod('ubm', ubm);
registerMethod('weighted', weighted);
registerMethod('bic', bic);

export { registerMethod };
