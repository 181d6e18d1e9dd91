import { EVENT_NAMES } from '../detector/detector.js';
import { Emitter } from '../detector/emitter.js';
import type { Detection, DetectorEvents, VoiceProfile } from '../events.js';
import type { Answer, Failure, LastAnswers, ProcessorMessage, Results } from './protocol.js';
import type { OpenSource } from './sources.js';

/** The events of an {@link AttachedDetector}, by name. */
export interface AttachedDetectorEvents extends DetectorEvents {
  /** The detector failed, and has detached itself. With no listener, the error is reported as uncaught. */
  error: Error;
}

/** A detector that runs in an AudioWorklet. {@link attachDetector} makes one. */
export class AttachedDetector extends Emitter<AttachedDetectorEvents> {
  /** The context that the detector runs in. */
  readonly context: BaseAudioContext;
  private settled: number;
  /** The context's time at the first sample. */
  private firstHeardAt?: number;
  /** The calls that the worklet has yet to answer, in order. */
  private readonly calls: { name: keyof Results; settle: (answer: Answer) => void }[] = [];
  private lastAnswers?: LastAnswers;
  private state: 'listening' | 'ending' | 'detached' = 'listening';
  /** Shut during a pause. To disconnect the source would stall it in Chromium, which runs only what is listened to. */
  private readonly gate: GainNode;
  private isPaused = false;
  private readonly detached: PromiseWithResolvers<void> = Promise.withResolvers();

  /** @hidden */
  constructor(
    private readonly source: OpenSource,
    private readonly node: AudioWorkletNode,
    private readonly startTime: number,
  ) {
    super([...EVENT_NAMES, 'error']);
    this.context = node.context;
    this.settled = startTime;
    node.port.onmessage = ({ data }) => this.receive(data);
    this.context.addEventListener('statechange', this.onStateChange);
    void source.failed?.then((error) => this.detach().then(() => this.report(error)));
    this.gate = new GainNode(this.context);
    source.node.connect(this.gate).connect(node);
    // The output is silent. Connecting it makes every browser run the node.
    node.connect(this.context.destination);
  }

  /** As on `SpeakerChangeDetector`. */
  get settledUntil(): number {
    return this.settled;
  }

  /** Now, on the clock of the events: `startTime`, and the seconds since the detector heard its first sample. */
  get currentTime(): number {
    return this.startTime + (this.firstHeardAt === undefined ? 0 : this.context.currentTime - this.firstHeardAt);
  }

  /** Whether it is between `pause()` and `resume()`. */
  get paused(): boolean {
    return this.isPaused;
  }

  /**
   * Stops listening, and leaves the source as it is. The detector hears silence, so its clock runs on, the events that
   * were due still come, and the open segment ends as at any other silence. It remembers the voices.
   */
  pause(): void {
    this.isPaused = true;
    this.gate.gain.value = 0;
  }

  /** Listens again after `pause()`. */
  resume(): void {
    this.isPaused = false;
    this.gate.gain.value = 1;
  }

  /** A profile for each voice that has a label so far, as on `SpeakerChangeDetector`. It also works after `detach()`. */
  voices(): Promise<VoiceProfile[]> {
    return this.call('voices');
  }

  /**
   * The file mode's result for the stream so far, under the labels that were given live. It needs the method's option
   * `history: true`, and also works after `detach()`. The context's audio waits while it is worked out.
   */
  refine(): Promise<Detection> {
    return this.call('refine');
  }

  /** Emits the last events, and frees all that was made for the detector. The source itself plays on. */
  detach(): Promise<void> {
    if (this.state === 'listening') {
      this.state = 'ending';
      this.node.port.postMessage('end');
    }
    return this.detached.promise;
  }

  private async call<Name extends keyof Results>(name: Name): Promise<Results[Name]> {
    const answer = await new Promise<Answer>((settle) => {
      if (this.state === 'detached') return settle(this.lastAnswer(name));
      this.calls.push({ name, settle });
      this.node.port.postMessage(name);
    });
    if ('failure' in answer) throw errorOf(answer.failure);
    return answer.value as Results[Name];
  }

  private lastAnswer(name: keyof Results): Answer {
    const message = `${name}() has no result, since the AudioContext was closed before detach()`;
    return structuredClone(this.lastAnswers?.[name]) ?? { failure: { name: 'Error', message } };
  }

  private receive(message: ProcessorMessage): void {
    if (message.type === 'started') this.firstHeardAt = message.contextTime;
    if (message.type === 'answer') this.calls.shift()?.settle(message.answer);
    if (message.type === 'events') {
      for (const { type, ...event } of message.events) this.emit(type, event, reportError);
      this.settled = message.settledUntil;
    }
    if (message.type === 'ended' || message.type === 'failed') {
      this.lastAnswers = message.answers;
      this.free();
    }
    if (message.type === 'failed') this.report(errorOf(message));
  }

  private report(error: Error): void {
    if (this.hasListeners('error')) this.emit('error', error, reportError);
    else reportError(error);
  }

  private readonly onStateChange = (): void => {
    if (this.context.state !== 'closed') return;
    // A finished offline context can still answer. A closed live one cannot.
    if (this.context instanceof AudioContext) this.free();
  };

  private free(): void {
    if (this.state === 'detached') return;
    this.state = 'detached';
    for (const { name, settle } of this.calls.splice(0)) settle(this.lastAnswer(name));
    this.context.removeEventListener('statechange', this.onStateChange);
    this.node.port.onmessage = null;
    this.node.port.close();
    this.node.disconnect();
    this.gate.disconnect();
    try {
      this.source.node.disconnect(this.gate);
    } catch {
      // Its owner has disconnected it already.
    }
    this.detached.resolve(this.source.close());
  }
}

/** The error that a processor reported, with its type. */
export function errorOf({ name, message }: Failure): Error {
  return new ([TypeError, RangeError].find((type) => type.name === name) ?? Error)(message);
}
