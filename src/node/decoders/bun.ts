import { readFileSync } from 'node:fs';

type OnLoad = (files: { filter: RegExp }, load: (file: { path: string }) => { contents: string; loader: 'js' }) => void;

declare const Bun: { plugin(plugin: { name: string; setup(loader: { onLoad: OnLoad }): void }): void } | undefined;

const AFFECTED = /[\\/]@audio[\\/]decode-(mp3|flac|vorbis)[\\/]decode-\w+\.js$/;

let isInstalled = false;

/**
 * Three decoders keep their WebAssembly in a raw template string, whose null bytes Bun 1.3 spoils as it loads the file
 * (oven-sh/bun#27553). They also understand an escape for that byte, so under Bun it is put in first.
 */
export function protectDecodersFromBun(): void {
  if (typeof Bun === 'undefined' || isInstalled) return;
  isInstalled = true;
  const escape = (path: string): string => readFileSync(path, 'utf8').replaceAll('\0', '\\u0000');
  Bun.plugin({
    name: 'speaker-change decoders',
    setup: (loader) => loader.onLoad({ filter: AFFECTED }, ({ path }) => ({ contents: escape(path), loader: 'js' })),
  });
}
