import { checkInteger, checkOptions, describeValue } from '../checks.js';
import type { BicOptions } from '../methods/bic.js';
import type { NeuralOptions } from '../neural/method.js';
import type { UbmOptions } from '../methods/ubm.js';
import type { WeightedOptions } from '../methods/weighted.js';
import { AttachedDetector, errorOf } from './attached-detector.js';
import { loadWorklet } from './load-worklet.js';
import { processorName, type ProcessorMessage, type ProcessorSettings } from './protocol.js';
import { openSource, type AudioSource } from './sources.js';

/** The options of each method, by its name. Merge a method of your own into this interface. */
export interface WorkletMethods {
  neural: NeuralOptions;
  ubm: UbmOptions;
  weighted: WeightedOptions;
  bic: BicOptions;
}

/** A method as plain data, which can cross to a worklet: `'bic'`, or `{ name: 'neural', latency: 1 }`. */
export type MethodChoice = {
  [Name in keyof WorkletMethods]: Name | ({ name: Name } & WorkletMethods[Name]);
}[keyof WorkletMethods];

export interface AttachOptions {
  /** Default `'neural'`. */
  method?: MethodChoice;
  /** The channel to hear, counting from 1. By default all are mixed. */
  channel?: number;
  /** The context for a stream or an element. By default one is made. */
  context?: AudioContext;
  /** A worklet module to load in place of the embedded one: `speaker-change/static/worklet.js`, or your own. */
  workletUrl?: string | URL;
}

const MOST_CHANNELS = 32;

/** Starts a detector on a microphone or other stream, a media element or an `AudioNode`, off the main thread. */
export async function attachDetector(source: AudioSource, options: AttachOptions = {}): Promise<AttachedDetector> {
  checkOptions('attachDetector', options, ['method', 'channel', 'context', 'workletUrl']);
  const { method = 'neural', channel } = options;
  if (channel !== undefined) checkInteger('channel', channel, 1, MOST_CHANNELS);
  const { name, ...methodOptions } = typeof method === 'string' ? { name: method } : { ...method };
  if (typeof name !== 'string' || typeof method === 'function') {
    throw new TypeError(
      `method must be plain data, such as 'bic' or { name: 'neural', latency: 1 }, got ${describeValue(method)}`,
    );
  }
  const opened = openSource(source, options.context);
  try {
    await loadWorklet(opened.node.context, options.workletUrl);
    const node = createNode(opened.node.context, name, { methodOptions, channel });
    await untilReady(node);
    return new AttachedDetector(opened, node);
  } catch (error) {
    await opened.close();
    throw error;
  }
}

function createNode(context: BaseAudioContext, method: string, processorOptions: ProcessorSettings): AudioWorkletNode {
  try {
    return new AudioWorkletNode(context, processorName(method), { outputChannelCount: [1], processorOptions });
  } catch (cause) {
    if ((cause as Error).name !== 'InvalidStateError' || context.state === 'closed') throw cause;
    throw new RangeError(
      `the worklet has no method "${method}": use neural, ubm, weighted or bic, or call registerMethod in workletUrl`,
      { cause },
    );
  }
}

function untilReady(node: AudioWorkletNode): Promise<void> {
  const { context } = node;
  let onStateChange: () => void;
  return new Promise<void>((resolve, reject) => {
    onStateChange = () => context.state === 'closed' && reject(new Error('the AudioContext was closed'));
    context.addEventListener('statechange', onStateChange);
    onStateChange();
    node.port.onmessage = ({ data }: MessageEvent<ProcessorMessage>) =>
      data.type === 'failed' ? reject(errorOf(data)) : resolve();
  }).finally(() => context.removeEventListener('statechange', onStateChange));
}
