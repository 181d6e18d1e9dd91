import { checkContext, createContext, wake } from './context.js';

/** An element can be wired to one context only, for good. Closing that context would leave the element mute. */
const wired = /* @__PURE__ */ new WeakMap<HTMLMediaElement, GainNode>();
let sharedContext: AudioContext | undefined;

/** The stream that an element has in place of a file, if any. */
export function streamOf({ srcObject }: HTMLMediaElement): MediaStream | undefined {
  return srcObject instanceof MediaStream ? srcObject : undefined;
}

/** The context in which to listen to an element. Any element may have to be wired later, so it is never closed. */
export function contextFor(element: HTMLMediaElement, given?: AudioContext): AudioContext {
  const context = (wired.get(element)?.context as AudioContext) ?? given ?? (sharedContext ??= createContext());
  checkContext(context, given);
  return context;
}

/** Returns the node through which the element's files are heard. It is silent while the element has a stream. */
export function wireElement(element: HTMLMediaElement, context: AudioContext): AudioNode {
  const output = wired.get(element) ?? wire(element, context);
  checkContext(output.context, context);
  return output;
}

function wire(element: HTMLMediaElement, context: AudioContext): GainNode {
  const output = new GainNode(context);
  // From now on a file is heard only through the context.
  context.createMediaElementSource(element).connect(output).connect(context.destination);
  // An element plays a stream by itself. Firefox hands that to the context as well, which would play it twice.
  element.addEventListener('loadstart', () => (output.gain.value = streamOf(element) ? 0 : 1));
  element.addEventListener('play', () => wake(context));
  wired.set(element, output);
  return output;
}
