import { checkOptions, describeValue } from '../checks.js';
import type { DetectorEvents } from '../events.js';
import { PcmDecoder, type PcmOptions } from '../signal/pcm.js';
import { EVENT_NAMES, type SpeakerChangeDetector } from './detector.js';

/** Any of the detector's events, with its name in `type`. */
export type DetectorEvent = {
  [Name in keyof DetectorEvents]: {
    /** The name of the event. */
    type: Name;
  } & DetectorEvents[Name];
}[keyof DetectorEvents];

/** A `Float32Array` of mono samples or, with the option `pcm`, raw audio. */
export type AudioChunk = ArrayBufferLike | ArrayBufferView;

/** The options of {@link streamEvents} and {@link createEventStream}. */
export interface StreamOptions {
  /** The chunks are raw audio in this layout. By default they are mono `Float32Array`s. */
  pcm?: PcmOptions;
  /** Stops the stream at once, with the signal's reason as its error. Nothing is flushed. */
  signal?: AbortSignal;
}

/** Calls `listener` with every event of `detector`, until the returned function is called. */
export function onAnyEvent(detector: SpeakerChangeDetector, listener: (event: DetectorEvent) => void): () => void {
  const removers = EVENT_NAMES.map((type) => {
    const tag = (event: object): void => listener({ type, ...event } as DetectorEvent);
    detector.on(type, tag);
    return () => detector.off(type, tag);
  });
  return () => removers.forEach((remove) => remove());
}

/**
 * Pushes `chunks` through `detector`, ends it, and yields its events. A chunk is read only when the events before it
 * have been taken. Leaving the loop early closes the source.
 */
export async function* streamEvents(
  detector: SpeakerChangeDetector,
  chunks: AsyncIterable<AudioChunk> | Iterable<AudioChunk>,
  options: StreamOptions = {},
): AsyncGenerator<DetectorEvent, void, undefined> {
  const push = pusher('streamEvents', detector, options);
  if (ArrayBuffer.isView(chunks)) throw new TypeError('chunks must yield arrays of samples; put a single one in [ ]');
  const { signal } = options;
  const events: DetectorEvent[] = [];
  function* take(): Generator<DetectorEvent> {
    for (const event of events) {
      signal?.throwIfAborted();
      yield event;
    }
    events.length = 0;
  }
  const stopListening = onAnyEvent(detector, (event) => events.push(event));
  try {
    for await (const chunk of signal ? untilAborted(chunks, signal) : chunks) {
      push(chunk);
      if (events.length > 0) yield* take();
    }
    detector.end();
    yield* take();
  } finally {
    stopListening();
  }
}

/** A web `TransformStream` from chunks of audio to the events of `detector`. Closing it ends the detector. */
export function createEventStream(
  detector: SpeakerChangeDetector,
  options: StreamOptions = {},
): TransformStream<AudioChunk, DetectorEvent> {
  const push = pusher('createEventStream', detector, options);
  const { signal } = options;
  let release: () => void;
  const transformer = {
    start(controller: TransformStreamDefaultController<DetectorEvent>): void {
      const abort = (): void => {
        release();
        controller.error(signal?.reason);
      };
      const stopListening = onAnyEvent(detector, (event) => {
        try {
          controller.enqueue(event);
        } catch {
          // The stream has failed or was cancelled. Not every runtime calls `cancel`.
          release();
        }
      });
      release = () => {
        stopListening();
        signal?.removeEventListener('abort', abort);
      };
      if (signal?.aborted) abort();
      else signal?.addEventListener('abort', abort);
    },
    transform: push,
    flush(): void {
      detector.end();
      release();
    },
    cancel: (): void => release(),
  };
  return new TransformStream(transformer);
}

function pusher(owner: string, detector: SpeakerChangeDetector, options: StreamOptions): (chunk: AudioChunk) => void {
  if (typeof detector?.skip !== 'function') {
    throw new TypeError(`${owner} takes a SpeakerChangeDetector first, got ${describeValue(detector)}`);
  }
  checkOptions(owner, options, ['pcm', 'signal']);
  const decoder = options.pcm === undefined ? undefined : new PcmDecoder(options.pcm);
  return (chunk) => detector.push(decoder ? decoder.decode(chunk) : (chunk as Float32Array));
}

/** Like `source`, but fails as soon as `signal` aborts, even while the source is silent. */
async function* untilAborted<T>(source: AsyncIterable<T> | Iterable<T>, signal: AbortSignal): AsyncGenerator<T> {
  const iterator = Symbol.asyncIterator in source ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  let interrupt: (reason: unknown) => void = () => {};
  const abort = (): void => interrupt(signal.reason);
  signal.addEventListener('abort', abort);
  try {
    for (;;) {
      signal.throwIfAborted();
      const next = await new Promise<IteratorResult<T>>((resolve, reject) => {
        interrupt = reject;
        Promise.resolve(iterator.next()).then(resolve, reject);
      });
      if (next.done) return;
      yield next.value;
    }
  } finally {
    signal.removeEventListener('abort', abort);
    const closed = Promise.resolve(iterator.return?.());
    if (signal.aborted) {
      // An iterator closes only after its pending read, so do not wait. A Node stream can be closed sooner.
      closed.catch(() => {});
      (source as { destroy?: () => void }).destroy?.();
    } else await closed;
  }
}
