import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  bic,
  detectByChannel,
  type Detection,
  type DetectorEvent,
  detectSpeakerChanges,
  neural,
  type Segment,
  ubm,
  type VoiceProfile,
  weighted,
} from '../../src/index.js';
import { shareFound } from '../detector/helpers.js';
import { hasChromium, serve, useChromium } from './chromium.js';
import { root } from './commands.js';
import { hasFirefox, useFirefox } from './firefox.js';
import { detectInNode, sample } from './sample.js';
import { useSpeakers } from './speakers.js';
import { runIn } from './visit.js';
import { buildPage, times } from './web-page.js';

const timesInNode = (method = neural()) => detectInNode(method).changes.map(({ time }) => time);

describe.for(['Chromium', 'Firefox'])('attachDetector in %s', (browser) => {
  const isFirefox = browser === 'Firefox';
  if (!(isFirefox ? hasFirefox : hasChromium)) return void test.skip('needs the browser');
  const open = isFirefox ? useFirefox(useSpeakers()) : useChromium();
  // Firefox cannot play a file as its microphone, or suspend an offline context. One slow test is left out too.
  const inChromium = isFirefox ? () => {} : test;
  let folder: string;
  beforeAll(async () => void (folder = await buildPage()));

  /** Runs the body of an async function in a fresh page, after a click. */
  async function inPage<T = DetectorEvent[]>(body: string, policy?: string) {
    const page = await open(await serve(folder, policy ? { 'content-security-policy': policy } : {}));
    await page.click('button');
    return runIn<T>(page, body);
  }

  inChromium('the microphone gives the changes that Node gets, as they happen', async () => {
    const { events, live, after } = await inPage<{ events: DetectorEvent[]; live: number; after: string[] }>(`
      const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
      const stream = await navigator.mediaDevices.getUserMedia({ audio });
      const { detector, events } = await listen(stream);
      await until(detector, ${sample.samples.length / sample.sampleRate});
      const live = detector.settledUntil;
      await detector.detach();
      return { events, live, after: [detector.context.state, stream.getTracks()[0].readyState] };`);
    const expected = timesInNode();
    const heard = times('change', events);
    // The recording plays from when the microphone opens, which is a little before the detector attaches.
    const offsets = heard.flatMap((time) => expected.map((other) => time - other)).filter((gap) => Math.abs(gap) < 2);
    const offset = offsets.sort((a, b) => a - b)[offsets.length >> 1];
    expect(expected.length).toBeGreaterThanOrEqual(5);
    expect(
      shareFound(
        expected,
        heard.map((time) => time - offset),
      ),
    ).toBeGreaterThanOrEqual(0.85);
    expect(live).toBeGreaterThan(32);
    expect(after).toEqual(['closed', 'live']);
  });

  test.each([
    [`'ubm'`, ubm()],
    [`{ name: 'weighted', preset: 'film' }`, weighted({ preset: 'film' })],
    [`{ name: 'bic', sensitivity: 0.7 }`, bic({ sensitivity: 0.7 })],
    [`{ name: 'neural', latency: Infinity }`, neural({ latency: Infinity })],
  ])('an AudioNode with the method %s gives what Node gets', async (choice, method) => {
    const events = await inPage(`return render({ method: ${choice}, channel: 2 });`);
    expect(times('change', events)).toEqual(timesInNode(method).map((time) => expect.closeTo(time, 1)));
  });

  test('channels in opposite polarity do not cancel', async () => {
    const events = await inPage(`return render({ method: 'bic' }, -1);`);
    expect(times('change', events)).toEqual(timesInNode(bic()).map((time) => expect.closeTo(time, 0)));
  });

  test('a channel can be left out', async () => {
    expect(times('start', await inPage('return render({ channel: 1 });'))).toEqual([]);
  });

  test('byChannel gives the voice to the channel in which it is louder, as Node does', async () => {
    const events = await inPage(`return render({ byChannel: { names: ['near', 'far'] }, startTime: 60 }, 0.1);`);
    const channels = [sample.samples.map((value) => 0.1 * value), sample.samples];
    const { segments } = detectByChannel(channels, { sampleRate: sample.sampleRate, startTime: 60 });
    expect(times('start', events)).toEqual(segments.map(({ start }) => expect.closeTo(start, 0)));
    expect(new Set(events.flatMap((event) => ('speaker' in event ? [event.speaker] : [])))).toEqual(new Set(['far']));
  });

  inChromium('voices() and refine() answer in mid-stream', async () => {
    const [voices, { segments }] = await inPage<[VoiceProfile[], Detection]>(`
      const midway = (detector) => Promise.all([detector.voices(), detector.refine()]);
      return render({ method: { name: 'neural', history: true } }, 0, { midway });`);
    expect(voices.map(({ name }) => name)).toEqual(expect.arrayContaining(['S1', 'S2']));
    expect(segments[0].speaker).toBe('S1');
    expect(segments.at(-1)?.end).toBeGreaterThan(18);
    expect(segments.at(-1)?.end).toBeLessThan(20.1);
  });

  inChromium('a pause is heard as silence: it ends the open segment, and the clock and the labels go on', async () => {
    const events = await inPage(`
      const midway = async (detector, events) => {
        detector.pause();
        detector.context.suspend(24).then(() => (detector.resume(), detector.context.resume()));
        return events;
      };
      return render({}, 1, { midway });`);
    const { sampleRate } = sample;
    const muted = sample.samples.slice().fill(0, 20 * sampleRate, 24 * sampleRate);
    const { segments } = detectSpeakerChanges(muted, { sampleRate, method: neural() });
    const near = (time: number) => expect.closeTo(time, 0);
    expect(segments).toContainEqual(expect.objectContaining({ end: near(20) }));
    expect(events.filter(({ type }) => type === 'segment')).toMatchObject(
      segments.map(({ start, end, speaker }) => ({ start: near(start), end: near(end), speaker })),
    );
  });

  test('warming up is done once, emits nothing, and lets a method fail on the synthetic audio', async () => {
    const { opened, events } = await inPage<{ opened: number[]; events: DetectorEvent[] }>(`
      const source = new OscillatorNode(new AudioContext());
      const opened = [];
      for (let run = 0; run < 2; run++) {
        const { detector } = await listen(source, { workletUrl: 'out/own.js', method: 'counter' });
        opened.push(await new Promise((resolve) => detector.once('score', ({ value }) => resolve(value))));
      }
      const method = { name: 'metronome', beat: 0.1, failAt: 3 };
      const { detector, events } = await listen(source, { workletUrl: 'out/own.js', method });
      await new Promise((resolve) => detector.once('error', resolve));
      return { opened, events };`);
    // The first detector has a spare, and the second has none.
    expect(opened).toEqual([2, 3]);
    expect(times('change', events)).toEqual([0.1, 0.2]);
  });

  test('after detach(), refine() gives the file mode, and voices() let a new detector carry on', async () => {
    const { refined, resumed, now } = await inPage<{ refined: Detection; resumed: DetectorEvent[]; now: number }>(`
      const ask = (detector) => Promise.all([detector.voices(), detector.refine()]);
      const [heard, refined] = await render({ method: { name: 'neural', history: true } }, 1, { after: ask });
      const voices = JSON.parse(JSON.stringify(heard.map((voice) => ({ ...voice, name: 'old ' + voice.name }))));
      const after = (detector, resumed) => ({ refined, resumed, now: detector.currentTime });
      return render({ method: { name: 'neural', voices }, startTime: 100 }, 1, { after });`);
    const inFile = timesInNode(neural({ latency: Infinity }));
    expect(refined.changes.map(({ time }) => time)).toEqual(inFile.map((time) => expect.closeTo(time, 0)));
    expect(resumed.find(({ type }) => type === 'start')).toMatchObject({
      speaker: 'old S1',
      time: expect.closeTo(100.4, 0),
    });
    expect(now).toBeCloseTo(100 + sample.samples.length / sample.sampleRate, 0);
  });

  inChromium(
    'voices() is answered while a microphone is being detached, and after its context has closed',
    async () => {
      const names = await inPage<string[][]>(`
      const { detector, events } = await listen(await navigator.mediaDevices.getUserMedia({ audio: true }));
      while (!events.some(({ type }) => type === 'start')) await sleep(0.1);
      const [, during] = await Promise.all([detector.detach(), detector.voices()]);
      return [during, await detector.voices()].map((voices) => [detector.context.state, voices[0].name]);`);
      expect(names).toEqual(Array(2).fill(['closed', 'S1']));
    },
  );

  inChromium("the manual's meeting page keeps its labels and its clock across a reload", async () => {
    const manual = readFileSync(join(root, 'docs/live.md'), 'utf8');
    const [, opening, closing] =
      /\n(const \{ voices, startTime \}.*?)\/\/ When the meeting ends:(.*?)```/s.exec(manual) ?? [];
    const page = await open(await serve(folder));
    const meet = async <T>(body: string) => {
      await page.click('button');
      return page.evaluate<T>(`(async () => {
        const context = new AudioContext();
        const buffer = await context.decodeAudioData(await (await fetch('sample.wav')).arrayBuffer());
        const [player, output] = [new AudioBufferSourceNode(context, { buffer }), context.createMediaStreamDestination()];
        const { stream } = player.connect(output);
        ${opening}
        ${body}
      })()`);
    };
    await meet(
      `player.start(); while (!sessionStorage.meeting?.includes('"S2"') || detector.currentTime < 12.5) await sleep(0.1);`,
    );
    await page.reload();
    // The second voice speaks first now, and would be S1 to a new detector.
    const [first] = await meet<Segment[]>(
      `player.start(0, 22); await until(detector, startTime + 4); ${closing} return segments;`,
    );
    expect([first.speaker, first.start > 9]).toEqual(['S2', true]);
  });

  test('voices() fails, and does not hang, if the context was closed first', async () => {
    const message = await inPage<string>(`
      const context = new AudioContext();
      const { detector } = await listen(new OscillatorNode(context));
      await context.close();
      return failure(detector.voices());`);
    expect(message).toMatch(/closed before detach/);
  });

  test('a media element can be attached twice, and plays on after each', async () => {
    const runs = await inPage<object[]>(`
      const element = new Audio('sample.wav');
      const runs = [];
      for (let run = 0; run < 2; run++) {
        const { detector, events } = await listen(element, { method: { name: 'neural', latency: 1 } });
        await element.play();
        await until(detector, 2.5);
        await Promise.all([detector.detach(), detector.detach()]);
        runs.push({ spoke: events.some(({ type }) => type === 'segment'), context: detector.context.state });
      }
      return runs;`);
    expect(runs).toEqual(Array(2).fill({ spoke: true, context: 'running' }));
  });

  test('detach() settles when the context is suspended, or closed', async () => {
    const states = await inPage<string[]>(`
      const states = [];
      for (const call of ['suspend', 'close']) {
        const context = new AudioContext();
        const { detector } = await listen(new OscillatorNode(context));
        await context[call]();
        await detector.detach();
        states.push(context.state);
      }
      return states;`);
    expect(states).toEqual(['suspended', 'closed']);
  });

  test('a method of your own runs from your own worklet, and its failure is an event', async () => {
    const events = await inPage(
      `return render({ workletUrl: 'out/own.js', method: { name: 'metronome', beat: 5, failAt: 3 } });`,
    );
    expect(times('change', events)).toEqual([5, 10]);
    expect(events.at(-1)).toEqual({ type: 'error', name: 'RangeError', message: 'out of step' });
  });

  test.each([
    [`render({ method: { name: 'neural', latency: 99 } })`, /^RangeError: latency .*must be/],
    [`render({ method: 'nueral' })`, /^RangeError: the worklet has no method "nueral"/],
    [`render({ method: { sampleRate: 8000, open() {} } })`, /^TypeError: method must be plain data/],
    [`render({ sampleRate: 8000 })`, /^TypeError: attachDetector has no option "sampleRate"/],
    [`render({ workletUrl: 'missing.js' })`, /check that missing.js is served/],
    [`render({ startTime: -1 })`, /^RangeError: startTime must be/],
    [`render({ byChannel: true, method: 'bic' })`, /^TypeError: byChannel cannot be given together/],
    [`render({ byChannel: { channels: 1 } })`, /^RangeError: the number of channels must be from 2/],
    [`render({}, 0, { after: (detector) => detector.refine() })`, /history: true/],
    [`render({ method: 'bic' }, 0, { after: (detector) => detector.voices() })`, /^TypeError: voices\(\) needs/],
    [`attachDetector(null)`, /^TypeError: source must be/],
    [`attachDetector(new MediaStream())`, /without an audio track/],
  ])('%s is refused', async (call, message) => {
    expect(await inPage<string>(`return failure(${call});`)).toMatch(message);
  });

  describe('under a Content-Security-Policy', () => {
    test.each([
      [`script-src 'self' blob: 'wasm-unsafe-eval'`, '{}'],
      [`script-src 'self' 'wasm-unsafe-eval'`, `{ workletUrl: 'out/worklet.js' }`],
    ])('%s lets it run with %s', async (policy, options) => {
      const events = await inPage(`return render(${options});`, `default-src 'self'; ${policy}`);
      expect(shareFound(timesInNode(), times('change', events))).toBeGreaterThanOrEqual(0.85);
    });

    test('a page that forbids blobs is told the way in', async () => {
      const policy = `script-src 'self' 'wasm-unsafe-eval'`;
      expect(await inPage<string>('return failure(render());', policy)).toMatch(
        /forbids blob: scripts, pass workletUrl/,
      );
    });
  });
});
