import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest';
import { bic, type Detection, type Method, neural, OUTPUT_EXTENSIONS } from '../../src/index.js';
import { readAudio } from '../../src/node/index.js';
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

const textsOf = (page: Page, selector: string) => page.locator(selector).allTextContents();

/** The seconds of the first time, such as `1:05.3`, in an element. */
async function secondsIn(page: Page, selector: string) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const [minutes, seconds] = (await page.innerText(selector)).split(':').map(parseFloat);
  return 60 * minutes + seconds;
}

/** Collects the page's questions, and answers no to each. */
function declineQuestions(page: Page) {
  const questions: string[] = [];
  page.on('dialog', (dialog) => {
    questions.push(dialog.message());
    void dialog.dismiss();
  });
  return questions;
}

/** Opens a WAV file whose samples are made from the sample's bytes. */
async function chooseWav(page: Page, name: string, edit: (data: Buffer) => Buffer) {
  const wav = readFileSync(writeSampleWav());
  const buffer = Buffer.concat([wav.subarray(0, 44), edit(wav.subarray(44))]);
  buffer.writeUInt32LE(buffer.length - 8, 4);
  buffer.writeUInt32LE(buffer.length - 44, 40);
  await page.setInputFiles('#file', join(writeFiles(inject('app'), { [name]: buffer }), name));
}

const repeat = (times: number) => (data: Buffer) => Buffer.concat(Array(times).fill(data));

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

  async function openSample(viewport?: { width: number; height: number }) {
    const page = await openOffline(viewport);
    await page.click('#sample');
    await finished(page);
    return page;
  }

  test('a file is analysed, and again with another method and sensitivity', async () => {
    const page = await openOffline();
    await page.setInputFiles('#file', samplePath);
    await expectChanges(page, neural({ latency: Infinity }));
    await page.fill('#sensitivity', '0');
    await expectChanges(page, neural({ latency: Infinity, sensitivity: 0 }));
    await page.fill('#sensitivity', '0.5');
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
    await page.waitForSelector('#problem:has-text("notes.txt is not audio.")');
    await drop('<i>talk.flac', readFileSync(samplePath));
    await finished(page);
    expect(await page.textContent('#status')).toMatch(/^<i>talk.flac \(0:36\): \d+ changes/);
    expect(await page.textContent('#problem')).toBe('');
  });

  test('it works by keyboard alone, at phone width', async () => {
    const page = await openOffline({ width: 320, height: 700 });
    const tabTo = async (selector: string) => {
      for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
        expect(presses).toBeLessThan(15);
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
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    const overflows = (selector: string) =>
      page.$eval(selector, (box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]);
    for (const selector of ['.summary', '.toolbar', '#turns']) expect(await overflows(selector)).toEqual([0, 0]);
  });

  test('a turn in the list plays to its end, and a click in the chart plays from there', async () => {
    const page = await openSample();
    await page.click('#turns li:nth-child(3) button');
    await page.waitForSelector('#turns li:nth-child(3) [aria-pressed=true]');
    await page.waitForSelector('#play:text("Play")');
    expect(await secondsIn(page, '#position')).toBeCloseTo(16.1, 0);
    // The second turn begins at 5.7 s, and this is at 10 s.
    await page.click('#chart', { position: { x: 330, y: 110 } });
    expect(await secondsIn(page, '#position')).toBeGreaterThan(9);
    await page.waitForSelector('#turns li:nth-child(2) [aria-pressed=true]');
  });

  test('the chart zooms, moves with the overview, and follows playback', async () => {
    const page = await openSample();
    for (let clicks = 0; clicks < 4; clicks++) await page.click('#zoom-in');
    await page.waitForSelector('#range:text("0:00–0:02")');
    await page.click('#play');
    await page.waitForSelector('#range:text-matches("^0:0[2-9]")');
    await page.click('#play');
    await page.click('#overview');
    expect(await secondsIn(page, '#range')).toBe(17);
    await page.click('#zoom-all');
    await page.waitForSelector('#range:text("0:00–0:36")');
  });

  test('names stay text, reach the download, and outlast other settings', async () => {
    const page = await openSample();
    const questions = declineQuestions(page);
    await page.getByLabel('Name of S3').pressSequentially('<i>Ada L', { delay: 30 });
    await page.selectOption('#speaker-count', '1');
    await page.waitForSelector('#status:has-text("1 speaker")');
    expect(await textsOf(page, '#turns b')).toEqual(['S1']);
    await page.selectOption('#speaker-count', '3');
    await page.waitForSelector('#status:has-text("3 speakers")');
    expect(await textsOf(page, '#turns b')).toEqual(['S1', 'S2', 'S1', '<i>Ada L', 'S2', '<i>Ada L', 'S1']);
    await page.click('#sample');
    expect(questions).toEqual([expect.stringContaining('the names that you typed')]);
    await page.getByLabel('Name of S2').fill('<i>Ada L');
    const { segments }: Detection = JSON.parse((await download(page, 'json')).text);
    expect(new Set(segments.map(({ speaker }) => speaker))).toEqual(new Set(['S1', '<i>Ada L']));
    expect(await page.textContent('#status')).toContain('4 changes, 2 speakers');
  });

  test('two voices at once are shown and downloaded as overlaps', async () => {
    const page = await openOffline();
    await chooseWav(page, 'both.wav', (data) => {
      const half = 2 * Math.floor(data.length / 4);
      for (let i = 0; i < half; i += 2) data.writeInt16LE((data.readInt16LE(i) + data.readInt16LE(i + half)) >> 1, i);
      return data;
    });
    const { overlaps }: Detection = JSON.parse((await download(page, 'json')).text);
    expect(await page.textContent('#status')).toContain(`, ${overlaps.length} overlap`);
    expect(await page.isVisible('#overlap-key')).toBe(true);
  });

  test('a classical method shows turns, and says that it only finds changes', async () => {
    const page = await openSample();
    await page.selectOption('#method', 'bic');
    await finished(page);
    expect((await textsOf(page, '#turns b')).slice(0, 2)).toEqual(['Turn 1', 'Turn 2']);
    expect(await page.textContent('#status')).not.toContain('speaker');
    expect(await page.isVisible('text=only finds changes')).toBe(true);
    expect(await page.isVisible('#speakers')).toBe(false);
  });

  test('empty and silent files are told apart, and an error does not stay', async () => {
    const page = await openSample();
    await page.setInputFiles('#file', { name: 'nothing.mp3', mimeType: 'audio/mpeg', buffer: Buffer.alloc(0) });
    await page.waitForSelector('#problem:text("nothing.mp3 is empty.")');
    await chooseWav(page, 'header.wav', () => Buffer.alloc(0));
    await page.waitForSelector('#problem:text("header.wav is empty.")');
    await page.fill('#sensitivity', '0.6');
    await finished(page);
    expect(await page.textContent('#problem')).toBe('');
    await chooseWav(page, 'silence.wav', (data) => data.fill(0));
    await page.waitForSelector('#status:text("silence.wav (0:36): no speech was found")');
    await page.selectOption('#method', 'bic');
    await finished(page);
    expect(await page.textContent('#status')).toContain('no speech');
  });

  test('nothing can be downloaded while a new file is being read', async () => {
    const page = await openSample();
    await page.evaluate(() => void (File.prototype.arrayBuffer = () => new Promise(() => {})));
    await page.setInputFiles('#file', samplePath);
    await page.waitForSelector('#status:text("Reading conversation.flac…")');
    expect(await page.isDisabled('#download')).toBe(true);
  });

  test('a worker that does not load is reported, and can be tried again', async () => {
    const page = await open('about:blank');
    await page.context().route('**/worker.js', (route) => route.abort());
    await page.goto(server.url.href);
    await page.click('#sample');
    await page.waitForSelector('#status:has-text("was not analysed")');
    expect(await page.textContent('#problem')).toContain('could not be loaded');
    await page.context().unrouteAll();
    await page.click('#retry');
    await finished(page);
    expect(await page.textContent('#problem')).toBe('');
  });

  test('a recording outlasts a double click on Stop, and is not discarded unasked until it is saved', async () => {
    const page = await openOffline();
    const questions = declineQuestions(page);
    await page.click('#microphone');
    await page.waitForSelector('#turns li');
    await page.dblclick('#microphone', { delay: 50 });
    await finished(page);
    expect(questions).toEqual([]);
    await page.click('#microphone');
    await page.click('#sample');
    expect(questions).toEqual(Array(2).fill(expect.stringContaining('the recording from the microphone')));
    const { segments }: Detection = JSON.parse((await download(page, 'json')).text);

    const [file] = await Promise.all([page.waitForEvent('download'), page.click('#save-audio')]);
    const { samples, sampleRate } = await readAudio(await file.path());
    expect(samples.length / sampleRate).toBeGreaterThan(segments[0].end - 0.1);
    expect(samples.some((sample) => sample > 0.05)).toBe(true);
    await page.click('#sample');
    await page.waitForSelector('#status:has-text("synthetic-sample.flac (0:36)")');
    expect(questions).toHaveLength(2);
  });

  test('turns grow from the microphone, and survive a change of settings', async () => {
    const page = await openOffline();
    await page.click('#microphone');
    await page.waitForSelector('#turns li:nth-child(2)');
    await page.fill('#sensitivity', '0.55');
    await page.waitForSelector('#turns li:nth-child(3)');
    expect(await page.textContent('#status')).toBe('Listening…');
    await page.click('text=Stop the microphone');
    expect((await download(page, 'rttm')).text).toMatch(/^SPEAKER microphone 1 0\./);
  });

  test('a long file shows its progress, and the page goes on drawing', async () => {
    const page = await openOffline();
    const shownValues = page.evaluate(async () => {
      const values = new Set<number>();
      while (!document.querySelector('#download:enabled')) {
        await new Promise(requestAnimationFrame);
        values.add(document.querySelector('progress')?.value ?? 0);
      }
      return values.size;
    });
    await chooseWav(page, 'long.wav', repeat(33));
    expect(await shownValues).toBeGreaterThan(5);
    expect(await page.textContent('#status')).toMatch(/^long.wav \(19:\d\d\): \d{3} changes/);
  });
});
