import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { findProgram } from '../runtimes/programs.js';
import { writeSampleWav } from './sample.js';
import type { Speakers } from './speakers.js';
import { visit } from './visit.js';

const executablePath = findProgram('CHROMIUM', 'chromium', 'chromium-browser', 'google-chrome');

export const hasChromium = executablePath !== undefined;

/**
 * Runs Chromium for the enclosing suite, with the sample as its microphone. An uncaught error fails the test. It is
 * mute unless it gets `speakers`.
 */
export function useChromium(speakers?: Speakers) {
  let browser: Browser;
  beforeAll(async () => {
    const args = [
      '--use-fake-ui-for-media-stream',
      '--use-fake-device-for-media-stream',
      `--use-file-for-fake-audio-capture=${writeSampleWav()}%noloop`,
      '--allow-loopback-in-peer-connection',
    ];
    const sound = speakers && { env: speakers.env, ignoreDefaultArgs: ['--mute-audio'] };
    browser = await chromium.launch({ executablePath, args, ...sound });
  });
  afterAll(() => browser.close());
  return async (url: string, options: BrowserContextOptions = {}) => visit(await browser.newPage(options), url);
}

/** Serves a folder's files for the length of a test. */
export async function serve(folder: string, headers: Record<string, string> = {}) {
  const types: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.wav': 'audio/wav' };
  const server = createServer(({ url = '/' }, response) => {
    const path = join(folder, url === '/' ? 'index.html' : url);
    const type = types[extname(path)];
    if (type && existsSync(path)) response.writeHead(200, { 'content-type': type, ...headers }).end(readFileSync(path));
    else response.writeHead(404).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
