import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, extname, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { writeSampleWav } from './sample.js';

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH?.split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find(existsSync);

export const hasChromium = executablePath !== undefined;

/** Runs Chromium for the enclosing suite, with the sample as its microphone. An uncaught error fails the test. */
export function useChromium() {
  let browser: Browser;
  beforeAll(async () => {
    const args = [
      '--use-fake-ui-for-media-stream',
      '--use-fake-device-for-media-stream',
      `--use-file-for-fake-audio-capture=${writeSampleWav()}%noloop`,
      '--allow-loopback-in-peer-connection',
    ];
    browser = await chromium.launch({ executablePath, args });
  });
  afterAll(() => browser.close());
  return async (url: string, options: BrowserContextOptions = {}) => {
    const page = await browser.newPage(options);
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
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
