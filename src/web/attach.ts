import type { ChannelDetectorOptions } from '../channels/detector.js';
import { checkInteger, checkOptions, describeValue } from '../checks.js';
import type { BicOptions } from '../methods/bic.js';
import type { NeuralOptions } from '../neural/method.js';
import type { UbmOptions } from '../methods/ubm.js';
import type { WeightedOptions } from '../methods/weighted.js';
import { AttachedDetector, errorOf } from './attached-detector.js';
import { loadWorklet } from './load-worklet.js';
import { BY_CHANNEL_PROCESSOR, processorName, type ProcessorMessage, type ProcessorSettings } from './protocol.js';
import { openSource, type AudioSource } from './sources.js';

/** The options of each method, by its name. Merge a method of your own into this interface. */
export interface WorkletMethods {
  /** The learned method. */
  neural: NeuralOptions;
  /** The method with background models. */
  ubm: UbmOptions;
  /** The method with weighted distances. */
  weighted: WeightedOptions;
  /** The Bayesian information criterion. */
  bic: BicOptions;
}

/** A method as plain data, which can cross to a worklet: `'bic'`, or `{ name: 'neural', latency: 1 }`. */
export type MethodChoice = {
  [Name in keyof WorkletMethods]:
    | Name
    | ({
        /** The method's name. */
        name: Name;
      } & WorkletMethods[Name]);
}[keyof WorkletMethods];

/** The channels of a source that has one for each speaker. */
export type ChannelChoice = Pick<ChannelDetectorOptions, 'channels' | 'names'>;

/** The options of {@link attachDetector}. */
export interface AttachOptions {
  /** Default `'neural'`. */
  method?: MethodChoice;
  /** The channel to hear, counting from 1. By default all are mixed. */
  channel?: number;
  /** Takes each channel for one speaker, in place of `method`: `true` for two channels, or their number or names. */
  byChannel?: boolean | ChannelChoice;
  /** The time of the first sample, in seconds. Default 0. With the `voices()` of an earlier stream, it resumes that. */
  startTime?: number;
  /** The context for a stream, a track or an element. By default one is made. */
  context?: AudioContext;
  /** A worklet module to load in place of the embedded one: `speaker-change/static/worklet.js`, or your own. */
  workletUrl?: string | URL;
}

const MOST_CHANNELS = 32;

/** A processor's name, and its settings. */
interface ProcessorChoice {
  processor: string;
  settings: ProcessorSettings;
  /** What to say if the worklet has no such processor. */
  whenMissing: string;
}

function chooseMethod({ method = 'neural', channel, startTime }: AttachOptions): ProcessorChoice {
  if (channel !== undefined) checkInteger('channel', channel, 1, MOST_CHANNELS);
  const { name, ...methodOptions } = typeof method === 'string' ? { name: method } : { ...method };
  if (typeof name !== 'string' || typeof method === 'function') {
    throw new TypeError(
      `method must be plain data, such as 'bic' or { name: 'neural', latency: 1 }, got ${describeValue(method)}`,
    );
  }
  return {
    processor: processorName(name),
    settings: { methodOptions, channel, startTime },
    whenMissing: `the worklet has no method "${name}": use neural, ubm, weighted or bic, or call registerMethod in workletUrl`,
  };
}

function chooseChannels({ byChannel, method, channel, startTime }: AttachOptions): ProcessorChoice {
  if ((method ?? channel) !== undefined)
    throw new TypeError('byChannel cannot be given together with method or channel');
  const methodOptions = byChannel === true ? {} : byChannel;
  checkOptions('byChannel', methodOptions, ['channels', 'names']);
  return {
    processor: BY_CHANNEL_PROCESSOR,
    settings: { methodOptions: { ...methodOptions }, startTime },
    whenMissing: "byChannel needs this release's own worklet: leave out workletUrl, or serve static/worklet.js again",
  };
}

/**
 * Starts a detector on a microphone or other stream, a track, a media element or an `AudioNode`, off the main thread.
 * The method is warmed up first, so that its first decisions do not hold up the context's audio.
 *
 * @param source What to listen to.
 * @param options The method, and where it runs.
 * @example
 * ```ts
 * import { attachDetector } from 'speaker-change/web';
 *
 * const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
 * const detector = await attachDetector(microphone, { method: { name: 'neural', latency: 1 } });
 * detector.on('start', ({ speaker }) => console.log(`${speaker} is speaking`));
 * ```
 */
export async function attachDetector(source: AudioSource, options: AttachOptions = {}): Promise<AttachedDetector> {
  checkOptions('attachDetector', options, ['method', 'channel', 'byChannel', 'startTime', 'context', 'workletUrl']);
  const choice = options.byChannel ? chooseChannels(options) : chooseMethod(options);
  const opened = openSource(source, options.context);
  try {
    await loadWorklet(opened.node.context, options.workletUrl);
    const node = createNode(opened.node.context, choice);
    await untilReady(node);
    return new AttachedDetector(opened, node, options.startTime ?? 0);
  } catch (error) {
    await opened.close();
    throw error;
  }
}

function createNode(
  context: BaseAudioContext,
  { processor, settings, whenMissing }: ProcessorChoice,
): AudioWorkletNode {
  // An offline context has no deadline to keep.
  const processorOptions: ProcessorSettings = { ...settings, warmsUp: context instanceof AudioContext };
  try {
    return new AudioWorkletNode(context, processor, { outputChannelCount: [1], processorOptions });
  } catch (cause) {
    if ((cause as Error).name !== 'InvalidStateError' || context.state === 'closed') throw cause;
    throw new RangeError(whenMissing, { cause });
  }
}

function untilReady(node: AudioWorkletNode): Promise<void> {
  const { context } = node;
  let onStateChange: () => void;
  return new Promise<void>((resolve, reject) => {
    onStateChange = () => context.state === 'closed' && reject(new Error('the AudioContext was closed'));
    context.addEventListener('statechange', onStateChange);
    onStateChange();
    node.port.onmessage = ({ data }: MessageEvent<ProcessorMessage>) => {
      if (data.type === 'warming') node.port.postMessage('warm-up');
      else if (data.type === 'failed') reject(errorOf(data));
      else resolve();
    };
  }).finally(() => context.removeEventListener('statechange', onStateChange));
}
