import { EVENT_NAMES } from '../detector/detector.js';
import { Emitter } from '../detector/emitter.js';
import type { DetectorEvents } from '../events.js';
import type { ProcessorMessage } from './protocol.js';
import type { OpenSource } from './sources.js';

export interface AttachedDetectorEvents extends DetectorEvents {
  /** The detector failed, and has detached itself. With no listener, the error is reported as uncaught. */
  error: Error;
}

/** A detector that runs in an AudioWorklet. {@link attachDetector} makes one. */
export class AttachedDetector extends Emitter<AttachedDetectorEvents> {
  /** The context that the detector runs in. */
  readonly context: BaseAudioContext;
  private settled = 0;
  private startTime?: number;
  private state: 'listening' | 'ending' | 'detached' = 'listening';
  private readonly detached: Promise<void>;
  private onDetached!: (closing: Promise<void>) => void;

  /** @hidden */
  constructor(
    private readonly source: OpenSource,
    private readonly node: AudioWorkletNode,
  ) {
    super([...EVENT_NAMES, 'error']);
    this.context = node.context;
    this.detached = new Promise((resolve) => (this.onDetached = resolve));
    node.port.onmessage = ({ data }) => this.receive(data);
    this.context.addEventListener('statechange', this.onStateChange);
    source.node.connect(node);
    // The output is silent. Connecting it makes every browser run the node.
    node.connect(this.context.destination);
  }

  /** As on `SpeakerChangeDetector`. */
  get settledUntil(): number {
    return this.settled;
  }

  /** Now, on the clock of the events: seconds since the detector heard its first sample. */
  get currentTime(): number {
    return this.startTime === undefined ? 0 : this.context.currentTime - this.startTime;
  }

  /** Emits the last events, and frees all that was made for the detector. The source itself plays on. */
  detach(): Promise<void> {
    if (this.state === 'listening') {
      this.state = 'ending';
      this.node.port.postMessage('end');
    }
    return this.detached;
  }

  private receive(message: ProcessorMessage): void {
    if (message.type === 'started') this.startTime = message.contextTime;
    if (message.type === 'events') {
      for (const { type, ...event } of message.events) this.emit(type, event, reportError);
      this.settled = message.settledUntil;
    }
    if (message.type === 'ended' || message.type === 'failed') this.free();
    if (message.type === 'failed') {
      if (this.hasListeners('error')) this.emit('error', errorOf(message), reportError);
      else reportError(errorOf(message));
    }
  }

  private readonly onStateChange = (): void => {
    if (this.context.state !== 'closed') return;
    // A finished offline context can still answer. A closed live one cannot.
    if (this.context instanceof AudioContext) this.free();
  };

  private free(): void {
    if (this.state === 'detached') return;
    this.state = 'detached';
    this.context.removeEventListener('statechange', this.onStateChange);
    this.node.port.onmessage = null;
    this.node.port.close();
    this.node.disconnect();
    try {
      this.source.node.disconnect(this.node);
    } catch {
      // Its owner has disconnected it already.
    }
    this.onDetached(this.source.close());
  }
}

/** The error that a processor reported, with its type. Not every browser can send the object itself. */
export function errorOf({ name, message }: { name: string; message: string }): Error {
  return new ([TypeError, RangeError].find((type) => type.name === name) ?? Error)(message);
}
