import { describeValue } from '../checks.js';
import { checkContext, createContext, wake } from './context.js';
import { contextFor, streamOf, wireElement } from './element.js';
import { liveAudioTracks, TrackMixer } from './track-mixer.js';

/** What a detector can listen to. */
export type AudioSource = MediaStream | MediaStreamTrack | HTMLMediaElement | AudioNode;

/** A source as a node, and how to free what was made for it. */
export interface OpenSource {
  node: AudioNode;
  /** Gives the error, if the source changes into something that cannot be heard. */
  failed?: Promise<Error>;
  close(): Promise<void>;
}

/** No event tells of a track that a script adds to a stream, so the tracks are looked at this often. */
const POLL_MS = 100;

export function openSource(source: AudioSource, context?: AudioContext): OpenSource {
  if (source instanceof MediaStream) return openStream(source, context);
  if (source instanceof MediaStreamTrack) return openTrack(source, context);
  if (source instanceof HTMLMediaElement) return openElement(source, context);
  if (!(source instanceof AudioNode)) {
    throw new TypeError(
      `source must be a MediaStream, a MediaStreamTrack, a media element or an AudioNode, got ${describeValue(source)}`,
    );
  }
  checkContext(source.context, context);
  return { node: source, close: async () => {} };
}

function openTrack(track: MediaStreamTrack, given?: AudioContext): OpenSource {
  if (track.kind !== 'audio') throw new RangeError(`source must be an audio track, got a ${track.kind} track`);
  if (track.readyState === 'ended') throw new RangeError('source is a track that has ended');
  return openStream(new MediaStream([track]), given);
}

function openStream(stream: MediaStream, given?: AudioContext): OpenSource {
  if (liveAudioTracks(stream).length === 0) {
    throw new RangeError('source is a MediaStream without an audio track that is live: attach when it has one');
  }
  const context = given ?? createContext();
  if (!given) wake(context);
  const mixer = new TrackMixer(context);
  const { failed, stop } = keepUpdated(() => mixer.set(liveAudioTracks(stream)));
  return {
    node: mixer.node,
    failed,
    async close(): Promise<void> {
      stop();
      mixer.set([]);
      if (!given && context.state !== 'closed') await context.close();
    },
  };
}

/** Chromium gives an element's node nothing of a stream, so a stream is taken from its tracks. */
function openElement(element: HTMLMediaElement, given?: AudioContext): OpenSource {
  const context = contextFor(element, given);
  const mixer = new TrackMixer(context);
  let files: AudioNode | undefined;
  const hearFiles = (): void => {
    if (files) return;
    files = wireElement(element, context);
    files.connect(mixer.node);
  };
  // Wiring cannot be undone, so an element that has a stream is spared it until it gets a file.
  if (!streamOf(element)) hearFiles();
  const { failed, update, stop } = keepUpdated(() => {
    const stream = streamOf(element);
    if (!stream && element.readyState > element.HAVE_NOTHING) hearFiles();
    mixer.set(stream && !element.paused ? liveAudioTracks(stream) : []);
  });
  const listening = new AbortController();
  const { signal } = listening;
  for (const type of ['loadedmetadata', 'play', 'pause']) element.addEventListener(type, update, { signal });
  element.addEventListener('play', () => wake(context), { signal });
  if (!element.paused) wake(context);
  return {
    node: mixer.node,
    failed,
    async close(): Promise<void> {
      listening.abort();
      stop();
      mixer.set([]);
      files?.disconnect(mixer.node);
    },
  };
}

/** Calls `work` now, and then often until `stop`. The first call throws its error, and later ones give it to `failed`. */
function keepUpdated(work: () => void): { failed: Promise<Error>; update(): void; stop(): void } {
  work();
  const { promise: failed, resolve: fail } = Promise.withResolvers<Error>();
  const update = (): void => {
    try {
      work();
    } catch (error) {
      fail(error as Error);
    }
  };
  const timer = setInterval(update, POLL_MS);
  return { failed, update, stop: () => clearInterval(timer) };
}
