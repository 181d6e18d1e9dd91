import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { bic, type DetectorEvent, neural, ubm, weighted } from '../../src/index.js';
import { shareFound } from '../detector/helpers.js';
import { hasChromium, serve, useChromium } from './chromium.js';
import { writeFiles } from './commands.js';
import { detectInNode, sample, writeSampleWav } from './sample.js';

const PAGE = `
  import { attachDetector } from 'speaker-change/web';

  const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

  async function listen(source, options) {
    const detector = await attachDetector(source, options);
    const events = [];
    for (const type of ['change', 'start', 'segment', 'score']) detector.on(type, (e) => events.push({ type, ...e }));
    detector.on('error', ({ name, message }) => events.push({ type: 'error', name, message }));
    return { detector, events };
  }

  async function until(detector, time) {
    while (detector.currentTime < time) await sleep(0.05);
  }

  /** Renders the sample, on the second of two channels and times \`gain\` on the first, as fast as it goes. */
  async function render(options, gain = 0) {
    const context = new OfflineAudioContext(1, ${sample.samples.length}, ${sample.sampleRate});
    const buffer = await context.decodeAudioData(await (await fetch('sample.wav')).arrayBuffer());
    const source = new AudioBufferSourceNode(context, { buffer });
    const merger = new ChannelMergerNode(context, { numberOfInputs: 2 });
    source.connect(merger, 0, 1);
    source.connect(new GainNode(context, { gain })).connect(merger, 0, 0);
    const { detector, events } = await listen(merger, options);
    source.start();
    await context.startRendering();
    await detector.detach();
    return events;
  }

  const failure = (promise) => promise.then(() => 'none', String);
  Object.assign(globalThis, { attachDetector, sleep, listen, until, render, failure });`;

const OWN_WORKLET = `
  import { registerMethod } from 'speaker-change/web';

  registerMethod('metronome', ({ beat, failAt }) => ({
    sampleRate: 8000,
    blockSize: 8000 * beat,
    open(report) {
      let beats = 0;
      const push = () => {
        if (beats === failAt) throw new RangeError('out of step');
        report.start(beat * beats, 'beat ' + beats++, 1);
      };
      return { push, end() {} };
    },
  }));`;

const times = (type: string, events: DetectorEvent[]) =>
  events.flatMap((event) => (event.type === type && 'time' in event ? [event.time] : []));
const timesInNode = (method = neural()) => detectInNode(method).changes.map(({ time }) => time);

describe.skipIf(!hasChromium)('attachDetector', () => {
  const open = useChromium();
  const folder = join(inject('app'), 'web');

  beforeAll(async () => {
    const index = '<!doctype html><button>Start</button><script src="out/page.js"></script>';
    writeFiles(folder, { 'page.js': PAGE, 'own.js': OWN_WORKLET, 'index.html': index });
    cpSync(writeSampleWav(), join(folder, 'sample.wav'));
    const entryPoints = { page: 'page.js', own: 'own.js', worklet: 'speaker-change/static/worklet.js' };
    await build({ absWorkingDir: folder, entryPoints, outdir: 'out', bundle: true });
  });

  /** Runs the body of an async function in a fresh page, after a click. */
  async function inPage<T = DetectorEvent[]>(body: string, policy?: string) {
    const page = await open(await serve(folder, policy ? { 'content-security-policy': policy } : {}));
    await page.click('button');
    return page.evaluate<T>(`(async () => { ${body} })()`);
  }

  test('the microphone gives the changes that Node gets, as they happen', async () => {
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

  test("a WebRTC peer's stream is heard, though nothing else plays it", async () => {
    const events = await inPage(`
      const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
      const [near, far] = [new RTCPeerConnection(), new RTCPeerConnection()];
      for (const [from, to] of [[near, far], [far, near]]) {
        from.onicecandidate = ({ candidate }) => candidate?.address === '127.0.0.1' && to.addIceCandidate(candidate);
      }
      const received = new Promise((resolve) => (far.ontrack = ({ streams }) => resolve(streams[0])));
      near.addTrack(stream.getTracks()[0], stream);
      const offer = await near.createOffer();
      await far.setRemoteDescription(offer);
      await near.setLocalDescription(offer);
      const answer = await far.createAnswer();
      await near.setRemoteDescription(answer);
      await far.setLocalDescription(answer);
      const { detector, events } = await listen(await received);
      await until(detector, 4);
      await detector.detach();
      return events;`);
    expect(times('start', events)).not.toEqual([]);
  });

  test('channels in opposite polarity do not cancel', async () => {
    const events = await inPage(`return render({ method: 'bic' }, -1);`);
    expect(times('change', events)).toEqual(timesInNode(bic()).map((time) => expect.closeTo(time, 0)));
  });

  test('a channel can be left out', async () => {
    expect(times('start', await inPage('return render({ channel: 1 });'))).toEqual([]);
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
