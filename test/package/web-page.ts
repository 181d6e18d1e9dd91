// The page in which `attachDetector` is tested.
import { join } from 'node:path';
import { build } from 'esbuild';
import { inject } from 'vitest';
import type { DetectorEvent } from '../../src/index.js';
import { writeFiles } from './commands.js';
import { sample, sampleWav } from './sample.js';

const PAGE = `
  import { attachDetector } from 'speaker-change/web';

  // What nothing else refers to must not be collected while it plays.
  const kept = [];
  const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

  async function listen(source, options) {
    const detector = await attachDetector(source, options);
    const events = [];
    for (const type of ['change', 'start', 'segment', 'overlap', 'score']) detector.on(type, (e) => events.push({ type, ...e }));
    detector.on('error', ({ name, message }) => events.push({ type: 'error', name, message }));
    return { detector, events };
  }

  async function until(detector, time) {
    while (detector.currentTime < time) await sleep(0.05);
  }

  /** Renders the sample, on the second of two channels and times \`gain\` on the first, as fast as it goes. */
  async function render(options, gain = 0, { midway, after } = {}) {
    const context = new OfflineAudioContext(1, ${sample.samples.length}, ${sample.sampleRate});
    const source = await samplePlayer(context);
    const merger = new ChannelMergerNode(context, { numberOfInputs: 2 });
    source.connect(merger, 0, 1);
    source.connect(new GainNode(context, { gain })).connect(merger, 0, 0);
    const { detector, events } = await listen(merger, options);
    const asked = midway && context.suspend(20).then(() => midway(detector, events).finally(() => context.resume()));
    source.start();
    await Promise.all([context.startRendering(), asked]);
    await detector.detach();
    return asked ?? after?.(detector, events) ?? events;
  }

  /** Sends a track from one peer to another within the page, and gives the receiver's. */
  async function throughPeer(track) {
    const [near, far] = [new RTCPeerConnection(), new RTCPeerConnection()];
    for (const [from, to] of [[near, far], [far, near]]) {
      from.onicecandidate = ({ candidate }) => candidate?.address === '127.0.0.1' && to.addIceCandidate(candidate);
    }
    near.addTrack(track);
    const offer = await near.createOffer();
    await far.setRemoteDescription(offer);
    await near.setLocalDescription(offer);
    const answer = await far.createAnswer();
    await near.setRemoteDescription(answer);
    await far.setLocalDescription(answer);
    while (far.connectionState !== 'connected') await sleep(0.05);
    kept.push(near, far);
    return far.getReceivers()[0].track;
  }

  /** A track that carries what a node gives. */
  function trackOf(node) {
    const output = node.connect(node.context.createMediaStreamDestination());
    kept.push(output);
    return output.stream.getTracks()[0];
  }

  async function samplePlayer(context = new AudioContext()) {
    const buffer = await context.decodeAudioData(await (await fetch('sample.wav')).arrayBuffer());
    return new AudioBufferSourceNode(context, { buffer });
  }

  const failure = (promise) => promise.then(() => 'none', String);
  Object.assign(globalThis, { attachDetector, sleep, listen, until, render, throughPeer, trackOf, samplePlayer, failure });`;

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
  }));

  // Its score is the number of streams that it has opened.
  let opened = 0;
  registerMethod('counter', () => ({
    sampleRate: 8000,
    open: (report) => (opened++, { push: () => report.score(Infinity, opened), end() {} }),
  }));

  // Its score is the median size of the latest samples.
  registerMethod('meter', () => ({
    sampleRate: 8000,
    blockSize: 800,
    open: (report) => ({ push: (block) => report.score(Infinity, block.map(Math.abs).sort()[block.length >> 1]), end() {} }),
  }));`;

export const times = (type: string, events: DetectorEvent[]) =>
  events.flatMap((event) => (event.type === type && 'time' in event ? [event.time] : []));

/** Builds the page from the installed package, and returns its folder. */
export async function buildPage(files: Record<string, Uint8Array> = {}) {
  const folder = writeFiles(join(inject('app'), 'web'), {
    'index.html': '<!doctype html><meta charset="utf-8"><button>Start</button><script src="out/page.js"></script>',
    'page.js': PAGE,
    'own.js': OWN_WORKLET,
    'sample.wav': sampleWav,
    ...files,
  });
  const entryPoints = { page: 'page.js', own: 'own.js', worklet: 'speaker-change/static/worklet.js' };
  await build({ absWorkingDir: folder, entryPoints, outdir: 'out', bundle: true });
  return folder;
}
