const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** The decoders that a runtime may have. They spare several milliseconds of start-up. */
interface Natives {
  Uint8Array: { fromBase64?(text: string): Uint8Array<ArrayBuffer> };
  Buffer?: { from(text: string, encoding: 'base64'): Uint8Array };
}

/** Decodes base64 that the library embeds, unchecked. */
export function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  const natives = globalThis as Natives;
  if (natives.Uint8Array.fromBase64) return natives.Uint8Array.fromBase64(text);
  // A small Buffer is part of a pool, so it is copied.
  return natives.Buffer ? new Uint8Array(natives.Buffer.from(text, 'base64')) : decodeByHand(text);
}

/** For older browsers, whose AudioWorklet has not even `atob`. */
function decodeByHand(text: string): Uint8Array<ArrayBuffer> {
  const values = new Uint8Array(128);
  for (let i = 0; i < ALPHABET.length; i++) values[ALPHABET.charCodeAt(i)] = i;
  const padding = text.endsWith('==') ? 2 : text.endsWith('=') ? 1 : 0;
  // The padding's bytes fall past the end, where a typed array ignores writes.
  const bytes = new Uint8Array((text.length / 4) * 3 - padding);
  // One character a round: V8 spends longer compiling a bigger loop than running it.
  for (let i = 0, at = 0, bits = 0; i < text.length; i++) {
    bits = (bits << 6) | values[text.charCodeAt(i)];
    if (i & 3) bytes[at++] = bits >> (6 - 2 * (i & 3));
  }
  return bytes;
}
