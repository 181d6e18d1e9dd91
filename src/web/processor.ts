import { SpeakerChangeDetector } from '../detector/detector.js';
import { onAnyEvent, type DetectorEvent } from '../detector/streams.js';
import type { Method } from '../method.js';
import { ChannelMixer } from '../signal/mixer.js';
import { processorName, type ProcessorMessage, type ProcessorSettings } from './protocol.js';

// The globals of an AudioWorklet, which TypeScript's DOM library lacks.
declare const sampleRate: number;
declare const currentTime: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

/** Without events to send, the page hears of `settledUntil` in steps of this many seconds. */
const SETTLED_STEP = 0.1;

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
  class DetectorProcessor extends AudioWorkletProcessor {
    /** None once the stream has ended or failed. */
    private detector?: SpeakerChangeDetector;
    private readonly channel?: number;
    private readonly events: DetectorEvent[] = [];
    private readonly mixer = new ChannelMixer();
    private mix?: Float32Array;
    private sentUntil = 0;

    constructor({ processorOptions }: { processorOptions: ProcessorSettings }) {
      super();
      this.channel = processorOptions.channel;
      this.port.onmessage = () => this.end();
      try {
        const method = create(processorOptions.methodOptions as Options);
        this.detector = new SpeakerChangeDetector({ sampleRate, method });
        onAnyEvent(this.detector, (event) => this.events.push(event));
        this.post({ type: 'ready' });
      } catch (error) {
        this.fail(error);
      }
    }

    process(inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
      const { detector } = this;
      if (!detector) return false;
      const frames = outputs[0][0].length;
      if (!this.mix) this.post({ type: 'started', contextTime: currentTime });
      this.mix ??= new Float32Array(frames);
      try {
        // A source that is silent or paused may deliver fewer channels, or none. Its time still passes.
        if (inputs[0].length < (this.channel ?? 1)) detector.push(this.mix.fill(0));
        else detector.push(this.channel ? inputs[0][this.channel - 1] : this.mixer.mix(inputs[0], this.mix));
        if (this.events.length > 0 || detector.settledUntil >= this.sentUntil + SETTLED_STEP) this.send(detector);
      } catch (error) {
        this.fail(error);
      }
      return true;
    }

    private end(): void {
      if (!this.detector) return;
      try {
        this.detector.end();
        this.send(this.detector);
        this.close({ type: 'ended' });
      } catch (error) {
        this.fail(error);
      }
    }

    private send({ settledUntil }: SpeakerChangeDetector): void {
      this.post({ type: 'events', events: this.events, settledUntil });
      this.events.length = 0;
      this.sentUntil = settledUntil;
    }

    private fail(error: unknown): void {
      if (this.detector) this.send(this.detector);
      const { name, message } = error instanceof Error ? error : new Error(String(error));
      this.close({ type: 'failed', name, message });
    }

    private close(last: ProcessorMessage): void {
      this.post(last);
      this.detector = undefined;
      this.port.onmessage = null;
    }

    private post(message: ProcessorMessage): void {
      this.port.postMessage(message);
    }
  }
  registerProcessor(processorName(name), DetectorProcessor);
}
