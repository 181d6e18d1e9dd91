import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { bic, type Detection, type Method, neural, OUTPUT_EXTENSIONS } from '../../src/index.js';
import { samplePath } from '../detector/helpers.js';
import { hasChromium, useChromium } from './chromium.js';
import { startExample, writeFiles } from './commands.js';
import { detectInNode, writeSampleWav } from './sample.js';

async function finished(page: Page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.waitForSelector('#download:enabled');
  await page.waitForSelector('#progress', { state: 'hidden' });
}

async function download(page: Page, format: string) {
  await finished(page);
  await page.selectOption('#format', format);
  const [file] = await Promise.all([page.waitForEvent('download'), page.press('#download', 'Enter')]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') };
}

async function expectChanges(page: Page, method: Method) {
  const { changes }: Detection = JSON.parse((await download(page, 'json')).text);
  const expected = detectInNode(method).changes;
  expect(changes.map(({ time }) => time)).toEqual(expected.map(({ time }) => expect.closeTo(time, 1)));
  expect(await page.locator('#turns button').count()).toBe(expected.length + 1);
}

describe.skipIf(!hasChromium)('the page', () => {
  const open = useChromium();
  let server: Awaited<ReturnType<typeof startExample>>;
  beforeAll(async () => void (server = await startExample('examples/page/serve.ts')));
  afterAll(() => server.stop());

  async function openOffline(viewport = { width: 1200, height: 800 }) {
    const page = await open(server.url.href, { viewport });
    await page.waitForLoadState('networkidle');
    await page.context().setOffline(true);
    return page;
  }

  test('a file is analysed, and again with another method and sensitivity', async () => {
    const page = await openOffline();
    await page.setInputFiles('#file', samplePath);
    await expectChanges(page, neural());
    await page.selectOption('#method', 'bic');
    await expectChanges(page, bic());
    await page.fill('#sensitivity', '1');
    await expectChanges(page, bic({ sensitivity: 1 }));
  });

  test('every format downloads', async () => {
    const page = await openOffline();
    await page.setInputFiles('#file', samplePath);
    for (const [format, extension] of Object.entries(OUTPUT_EXTENSIONS)) {
      expect(await download(page, format)).toEqual({
        name: `conversation.${extension}`,
        text: expect.stringContaining('S2'),
      });
    }
  });

  test('a dropped file is read, its name stays text, and a bad one is named', async () => {
    const page = await openOffline();
    const drop = async (name: string, bytes: Buffer) => {
      const dataTransfer = await page.evaluateHandle(
        ([name, base64]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
          return transfer;
        },
        [name, bytes.toString('base64')],
      );
      await page.dispatchEvent('body', 'drop', { dataTransfer });
    };
    await drop('notes.txt', Buffer.from('not audio'));
    await page.waitForSelector('#problem:has-text("cannot read notes.txt")');
    await drop('<i>talk.flac', readFileSync(samplePath));
    await finished(page);
    expect(await page.textContent('#status')).toMatch(/^<i>talk.flac \(0:36\): \d+ changes/);
    expect(await page.textContent('#problem')).toBe('');
  });

  test('it works by keyboard alone, at phone width', async () => {
    const page = await openOffline({ width: 340, height: 700 });
    const tabTo = async (selector: string) => {
      for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
        expect(presses).toBeLessThan(10);
        await page.keyboard.press('Tab');
      }
    };
    await tabTo('#sample');
    await page.keyboard.press('Enter');
    await finished(page);
    await tabTo('#sensitivity');
    await page.keyboard.press('ArrowRight');
    await finished(page);
    expect(await page.textContent('#sensitivity-value')).toBe('0.55');
    await tabTo('#turns button');
    await page.keyboard.press('Space');
    await page.waitForSelector('#turns li:first-child [aria-pressed=true]');
    await page.keyboard.press('Escape');
    await page.waitForSelector('#turns li:first-child [aria-pressed=false]');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  });

  test('a click in the chart plays that turn to its end', async () => {
    const page = await openOffline();
    await page.click('#sample');
    await finished(page);
    await page.click('#chart', { position: { x: 300, y: 110 } });
    await page.waitForSelector('#turns li:nth-child(2) [aria-pressed=true]');
    await page.waitForSelector('#turns li:nth-child(2) [aria-pressed=false]');
  });

  test('turns grow from the microphone, and survive a change of settings', async () => {
    const page = await openOffline();
    await page.click('#microphone');
    await page.waitForSelector('#turns li:nth-child(2)');
    await page.selectOption('#method', 'neural-1');
    await page.waitForSelector('#turns li:nth-child(3)');
    expect(await page.textContent('#status')).toBe('Listening…');
    await page.click('text=Stop the microphone');
    expect((await download(page, 'rttm')).text).toMatch(/^SPEAKER microphone 1 0\./);
  });

  test('a long file shows its progress, and the page goes on drawing', async () => {
    const wav = readFileSync(writeSampleWav());
    const buffer = Buffer.concat([wav, ...Array(32).fill(wav.subarray(44))]);
    buffer.writeUInt32LE(buffer.length - 8, 4);
    buffer.writeUInt32LE(buffer.length - 44, 40);
    const page = await openOffline();
    const shownValues = page.evaluate(async () => {
      const values = new Set<number>();
      while (!document.querySelector('#download:enabled')) {
        await new Promise(requestAnimationFrame);
        values.add(document.querySelector('progress')?.value ?? 0);
      }
      return values.size;
    });
    await page.setInputFiles('#file', join(writeFiles(inject('app'), { 'long.wav': buffer }), 'long.wav'));
    expect(await shownValues).toBeGreaterThan(5);
    expect(await page.textContent('#status')).toMatch(/^long.wav \(19:\d\d\): \d{3} changes/);
  });
});
