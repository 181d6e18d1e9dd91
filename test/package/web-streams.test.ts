// Streams, tracks and elements that change while a detector listens, and what a listener hears meanwhile.
import { beforeAll, describe, expect, test } from 'vitest';
import { wav } from '../node/audio-files.js';
import { type DetectorEvent, neural } from '../../src/index.js';
import { hasChromium, serve, useChromium } from './chromium.js';
import { hasFirefox, useFirefox } from './firefox.js';
import { detectInNode } from './sample.js';
import { hasSpeakers, useSpeakers } from './speakers.js';
import { runIn } from './visit.js';
import { buildPage, times } from './web-page.js';

/** Constant signals add up exactly, so a level tells which sources are heard, and how many times. */
const FILE_LEVEL = 0.3;
const SETUP = `
  const context = new AudioContext();
  const started = (node) => (node.start(), node);
  Object.assign(globalThis, {
    element: new Audio(),
    steady: (offset) => trackOf(started(new ConstantSourceNode(context, { offset }))),
    // A peer's codec passes no constant. The median size of a sine is its peak over the root of 2.
    tone: (level) => trackOf(started(new OscillatorNode(context)).connect(new GainNode(context, { gain: level * Math.SQRT2 }))),
    meter: async (source) => Object.assign(globalThis, await listen(source, { workletUrl: 'out/own.js', method: 'meter' })),
  });`;

describe.for(['Chromium', 'Firefox'])('in %s', (browser) => {
  const isFirefox = browser === 'Firefox';
  if (!(isFirefox ? hasFirefox : hasChromium && hasSpeakers)) return void test.skip('needs the browser and PulseAudio');
  const speakers = useSpeakers();
  const open = isFirefox ? useFirefox(speakers) : useChromium(speakers);
  let folder: string;
  beforeAll(async () => {
    folder = await buildPage({ 'steady.wav': wav([new Float32Array(16_000 * 120).fill(FILE_LEVEL)]) });
  });

  async function openPage() {
    const page = await open(await serve(folder));
    await page.click('button');
    await runIn(page, SETUP);
    const run = <Result>(body: string) => runIn<Result>(page, body);
    const levels = async () => [
      await run(`return events.findLast(({ type }) => type === 'score')?.value`),
      await speakers.level(),
    ];
    /** Runs `body`, and waits until the detector and the listener hear these levels. A detached detector has none. */
    async function step(body: string, detector: number | null, listener: number) {
      await run(body);
      const expected = [detector, listener].map((level) =>
        level === null ? expect.anything() : expect.closeTo(level, 1),
      );
      await expect.poll(levels, { timeout: 30_000, message: body }).toEqual(expected);
    }
    return { run, step };
  }

  test('an element is followed from streams to a file and back, and each is played once', async () => {
    const { step } = await openPage();
    const play = (source: string) => `element.srcObject = null; element.${source}; await element.play();`;
    await step(`${play('srcObject = new MediaStream([steady(0.2)])')} await meter(element);`, 0.2, 0.2);
    await step(play('srcObject = new MediaStream([steady(0.1)])'), 0.1, 0.1);
    await step(play(`src = 'steady.wav'`), FILE_LEVEL, FILE_LEVEL);
    await step(play('srcObject = new MediaStream([steady(0.2)])'), 0.2, 0.2);
    await step('element.muted = true;', 0.2, 0);
    await step('element.muted = false; element.pause();', 0, 0);
    await step('await element.play();', 0.2, 0.2);
    await step(`await detector.detach(); ${play(`src = 'steady.wav'`)}`, null, FILE_LEVEL);
  });

  test("an empty element waits for a stream, and that for a peer's track", async () => {
    const { step } = await openPage();
    await step('await meter(element); element.srcObject = new MediaStream(); element.play().catch(() => {});', 0, 0);
    await step('element.srcObject.addTrack(await throughPeer(tone(0.3)));', 0.3, 0.3);
    await step('await detector.detach(); element.volume = 0.5;', null, 0.15);
  });

  test("a stream's tracks are mixed as they come and go, and none is played", async () => {
    const { step } = await openPage();
    await step('await meter((globalThis.stream = new MediaStream([(globalThis.first = steady(0.1))])));', 0.1, 0);
    await step('stream.addTrack(steady(0.2));', 0.3, 0);
    await step('stream.removeTrack(first);', 0.2, 0);
  });

  test("a peer's track is heard though nothing plays it, but not during a pause", async () => {
    const { run, step } = await openPage();
    await step('await meter((globalThis.track = await throughPeer(tone(0.3))));', 0.3, 0);
    await step('detector.pause(); detector.pause();', 0, 0);
    expect(await run('return [detector.paused, track.enabled];')).toEqual([true, true]);
    await step('detector.resume(); detector.resume();', 0.3, 0);
    const after = await run(`
      detector.pause();
      await detector.detach();
      detector.resume();
      return [detector.context.state, track.readyState];`);
    expect(after).toEqual(['closed', 'live']);
  });

  test("an element that plays a peer's speech gives the change that Node gets", async () => {
    const { run } = await openPage();
    const [{ time }] = detectInNode(neural()).changes;
    const { events, began } = await run<{ events: DetectorEvent[]; began: number }>(`
      const player = await samplePlayer();
      element.srcObject = new MediaStream([await throughPeer(trackOf(player))]);
      element.play();
      const { detector, events } = await listen(element);
      await until(detector, 0.1);
      const began = detector.currentTime;
      player.start();
      await until(detector, began + ${time} + 3);
      await detector.detach();
      return { events, began };`);
    // The peer's buffer delays the speech, by more on a busy machine.
    expect(times('change', events)).toContainEqual(expect.toSatisfy((heard) => Math.abs(heard - began - time) < 1.5));
  });

  test('a file that an element cannot be wired for is an error event', async () => {
    const { run } = await openPage();
    const events = await run<DetectorEvent[]>(`
      element.srcObject = new MediaStream([steady(0.1)]);
      const first = await listen(element, { context: new AudioContext(), method: 'bic' });
      const second = await listen(element, { context: new AudioContext(), method: 'bic' });
      Object.assign(element, { srcObject: null, src: 'steady.wav' });
      const errors = () => [...first.events, ...second.events].filter(({ type }) => type === 'error');
      while (errors().length === 0) await sleep(0.05);
      return errors();`);
    expect(events).toEqual([
      { type: 'error', name: 'RangeError', message: expect.stringMatching(/another AudioContext/) },
    ]);
  });

  test('a source that can never be heard is refused', async () => {
    const { run } = await openPage();
    const messages = await run(`
      const canvas = document.createElement('canvas');
      canvas.getContext('2d');
      const [video, ended] = [canvas.captureStream(), steady(0)];
      ended.stop();
      const sources = [video, video.getTracks()[0], new MediaStream([ended]), ended];
      return Promise.all(sources.map((source) => failure(attachDetector(source))));`);
    const expected = [/without an audio track/, /got a video track/, /that is live/, /has ended/];
    expect(messages).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });
});
