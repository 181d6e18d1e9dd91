import type { SpeakerChangeDetector } from '../detector/detector.js';
import { onAnyEvent, type DetectorEvent } from '../detector/streams.js';
import type { Answer, Failure, PageMessage, ProcessorMessage, ProcessorSettings, Results } from './protocol.js';
import { startWarmUp } from './worklet-warm-up.js';

// The globals of an AudioWorklet, which TypeScript's DOM library lacks.
declare const sampleRate: number;
declare const currentTime: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

/** Without events to send, the page hears of `settledUntil` in steps of this many seconds. */
const SETTLED_STEP = 0.1;

/** A detector, and the way in which it takes a node's input. */
export interface WorkletDetector {
  detector: SpeakerChangeDetector;
  /** A source that is silent or paused may deliver fewer channels, or none. `silence` then stands in for them. */
  push(channels: Float32Array[], silence: Float32Array): void;
}

function toFailure(error: unknown): Failure {
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  return { name, message };
}

function answer(detector: SpeakerChangeDetector, call: keyof Results): Answer {
  try {
    return { value: detector[call]() };
  } catch (error) {
    return { failure: toFailure(error) };
  }
}

/** Registers a processor that runs what `open` makes, and talks to an `AttachedDetector`. */
export function registerDetector(
  name: string,
  open: (settings: ProcessorSettings, sampleRate: number) => WorkletDetector,
): void {
  class DetectorProcessor extends AudioWorkletProcessor {
    /** None once the stream has ended or failed. */
    private running?: WorkletDetector;
    /** Does a little more of the warm-up, and returns whether it is over. None from then on. */
    private continueWarmUp?: () => boolean;
    private readonly events: DetectorEvent[] = [];
    private silence?: Float32Array;
    private sentUntil = 0;

    constructor({ processorOptions }: { processorOptions: ProcessorSettings }) {
      super();
      this.port.onmessage = ({ data }: MessageEvent<PageMessage>) => this.receive(data);
      try {
        this.running = open(processorOptions, sampleRate);
        onAnyEvent(this.running.detector, (event) => this.events.push(event));
        const { warmsUp, methodOptions } = processorOptions;
        if (warmsUp)
          this.continueWarmUp = startWarmUp(name, methodOptions, () => open(processorOptions, sampleRate).detector);
        this.post({ type: this.continueWarmUp ? 'warming' : 'ready' });
      } catch (error) {
        this.close(toFailure(error));
      }
    }

    process(inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
      if (!this.running) return false;
      if (this.continueWarmUp) return true;
      const { detector, push } = this.running;
      if (!this.silence) this.post({ type: 'started', contextTime: currentTime });
      this.silence ??= new Float32Array(outputs[0][0].length);
      try {
        push(inputs[0], this.silence);
        if (this.events.length > 0 || detector.settledUntil >= this.sentUntil + SETTLED_STEP) this.send(detector);
      } catch (error) {
        this.close(toFailure(error));
      }
      return true;
    }

    private receive(message: PageMessage): void {
      if (!this.running) return;
      const { detector } = this.running;
      if (message === 'warm-up') return this.warmUp();
      if (message !== 'end') return this.post({ type: 'answer', answer: answer(detector, message) });
      try {
        detector.end();
        this.close();
      } catch (error) {
        this.close(toFailure(error));
      }
    }

    /** A worklet has no timers, so the page's answers are what lets the context's audio run between the slices. */
    private warmUp(): void {
      if (this.continueWarmUp?.()) this.continueWarmUp = undefined;
      this.post({ type: this.continueWarmUp ? 'warming' : 'ready' });
    }

    private send({ settledUntil }: SpeakerChangeDetector): void {
      this.post({ type: 'events', events: this.events, settledUntil });
      this.events.length = 0;
      this.sentUntil = settledUntil;
    }

    private close(failure?: Failure): void {
      const detector = this.running?.detector;
      if (detector) this.send(detector);
      const answers = detector && { voices: answer(detector, 'voices'), refine: answer(detector, 'refine') };
      this.post(failure ? { type: 'failed', answers, ...failure } : { type: 'ended', answers });
      this.running = undefined;
      this.port.onmessage = null;
    }

    private post(message: ProcessorMessage): void {
      this.port.postMessage(message);
    }
  }
  registerProcessor(name, DetectorProcessor);
}
