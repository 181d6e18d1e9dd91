import { describeValue } from '../checks.js';
import { MAX_SAMPLE_RATE } from '../detector/detector.js';

/** What a detector can listen to. */
export type AudioSource = MediaStream | HTMLMediaElement | AudioNode;

/** A source as a node, and how to free what was made for it. */
export interface OpenSource {
  node: AudioNode;
  close(): Promise<void>;
}

/** An element can be wired to one context only, for good. Closing that context would leave the element mute. */
const elementNodes = /* @__PURE__ */ new WeakMap<HTMLMediaElement, AudioNode>();
let elementContext: AudioContext | undefined;

export function openSource(source: AudioSource, context?: AudioContext): OpenSource {
  if (source instanceof MediaStream) return openStream(source, context);
  if (!(source instanceof AudioNode || source instanceof HTMLMediaElement)) {
    throw new TypeError(`source must be a MediaStream, a media element or an AudioNode, got ${describeValue(source)}`);
  }
  const node = source instanceof AudioNode ? source : (elementNodes.get(source) ?? wireElement(source, context));
  if (context && node.context !== context) throw new RangeError('source belongs to another AudioContext than context');
  return { node, close: async () => {} };
}

function openStream(stream: MediaStream, given?: AudioContext): OpenSource {
  if (stream.getAudioTracks().length === 0) throw new RangeError('source is a MediaStream without an audio track');
  const context = given ?? createContext();
  if (!given) wake(context);
  // Chromium gives Web Audio only silence from a WebRTC peer's stream, unless an element plays it too.
  const sink = Object.assign(new Audio(), { muted: true, srcObject: stream as MediaStream | null });
  sink.play().catch(() => {});
  return {
    node: context.createMediaStreamSource(stream),
    async close(): Promise<void> {
      sink.srcObject = null;
      if (!given && context.state !== 'closed') await context.close();
    },
  };
}

function wireElement(element: HTMLMediaElement, given?: AudioContext): AudioNode {
  const context = given ?? (elementContext ??= createContext());
  const node = context.createMediaElementSource(element);
  // From now on the element is heard only through the context.
  node.connect(context.destination);
  element.addEventListener('play', () => wake(context));
  if (!element.paused) wake(context);
  elementNodes.set(element, node);
  return node;
}

/** At the sound card's rate, unless that is past the detector's. */
function createContext(): AudioContext {
  const context = new AudioContext();
  if (context.sampleRate <= MAX_SAMPLE_RATE) return context;
  void context.close();
  return new AudioContext({ sampleRate: 48_000 });
}

/** Not awaited: a browser that wants a click first leaves the promise pending. */
function wake(context: AudioContext): void {
  context.resume().catch(() => {});
}
