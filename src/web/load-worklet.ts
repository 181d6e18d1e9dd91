import { workletSource } from './worklet-source.js';

const embedded = /* @__PURE__ */ new WeakMap<BaseAudioContext, Promise<void>>();

/** Loads the module at `url` into the context's worklet or, without one, the embedded module. */
export async function loadWorklet(context: BaseAudioContext, url?: string | URL): Promise<void> {
  if (!context.audioWorklet) throw new Error('this page has no AudioWorklet: serve it over HTTPS or from localhost');
  try {
    if (url !== undefined) return await context.audioWorklet.addModule(url);
    if (!embedded.has(context)) embedded.set(context, loadEmbedded(context));
    await embedded.get(context);
  } catch (cause) {
    const remedy =
      url === undefined
        ? "if the page's Content-Security-Policy forbids blob: scripts, pass workletUrl"
        : `check that ${url} is served as JavaScript, and that the Content-Security-Policy allows it`;
    throw new Error(`the detector's AudioWorklet did not load: ${remedy}`, { cause });
  }
}

async function loadEmbedded(context: BaseAudioContext): Promise<void> {
  const url = URL.createObjectURL(new Blob(workletSource(), { type: 'text/javascript' }));
  try {
    await context.audioWorklet.addModule(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}
