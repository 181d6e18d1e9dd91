// The packed package on Cloudflare Workers: built by wrangler with no settings, and run by workerd on this machine.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { root, run, writeFiles } from './commands.js';
import { installWithFastCheck } from './fast-check.js';
import { nearly, sample } from './sample.js';

const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const ENTRIES = Object.keys(exports)
  .filter((path) => exports[path].import && !['./node', './web'].includes(path))
  .map((path) => `speaker-change${path.slice(1)}`);
const detectWith = (method: string) => `root.detectSpeakerChanges(samples, { sampleRate, method: ${method} })`;

/** Expressions of `samples`, `sampleRate` and the entries, to run in both places. */
const JOBS = {
  'the default method': detectWith('undefined'),
  'the live mode': detectWith('root.neural({ latency: 1 })'),
  ubm: detectWith('root.ubm()'),
  weighted: detectWith('root.weighted()'),
  bic: detectWith('root.bic()'),
  'speakers by channel': 'root.detectByChannel([samples, samples.toReversed()], { sampleRate })',
  'the two halves': 'neural.diarize(neural.embed(samples, { sampleRate }))',
  'a method from another entry': 'core.detectSpeakerChanges(samples, { sampleRate, method: neural.neural() })',
  resampling:
    '[8000, 44100].map((outputRate) => signal.resample(samples, { inputRate: sampleRate, outputRate })[9000])',
  MFCC: '[...cepstra()[100]]',
  'a mixture': 'models.meanLogLikelihood(mixture(), cepstra())',
  'a distance': 'distances.supervectorDistance(cepstra().slice(0, 500), cepstra().slice(500), mixture())',
  'an outsized transform':
    "features.createPowerSpectrum(signal.createWindow('hann', 1e5), 2 ** 18)(samples.subarray(0, 1e5))[4000]",
  'a module that uses require()': 'required(samples, { sampleRate })',
  'the names of every entry': 'entries.map((entry) => Object.keys(entry).sort())',
};

const nameOf = (entry: string) => entry.split('/')[1]?.replace('-', '_') ?? 'root';
const FILES = {
  'wrangler.json': JSON.stringify({ name: 'app', main: 'worker.js', compatibility_date: '2025-01-01' }),
  'required.cjs': "module.exports = require('speaker-change').detectSpeakerChanges;",
  'worker.js': `
    ${ENTRIES.map((entry) => `import * as ${nameOf(entry)} from '${entry}';`).join('\n')}
    import required from './required.cjs';
    const entries = [${ENTRIES.map(nameOf)}];
    export default {
      async fetch(request) {
        const [samples, sampleRate] = [new Float32Array(await request.arrayBuffer()), ${sample.sampleRate}];
        const cepstra = () => features.mfcc(samples, { sampleRate });
        const mixture = () => models.trainMixture(cepstra(), { components: 4, iterations: 3 });
        const jobs = [${Object.values(JOBS).map((job) => `() => ${job}`)}];
        return Response.json(jobs[new URL(request.url).pathname.slice(1)]());
      },
    };`,
  'samples.f32': new Uint8Array(sample.samples.slice().buffer),
  'in-node.js': `
    import { readFileSync } from 'node:fs';
    import worker from './worker.js';
    const post = (job) => new Request('http://localhost/' + job, { method: 'POST', body: readFileSync('samples.f32') });
    const results = [];
    for (let job = 0; job < ${Object.keys(JOBS).length}; job++) results.push(await (await worker.fetch(post(job))).json());
    console.log(JSON.stringify(results));`,
};

/** Keeps wrangler off the network: it would send metrics, look for updates, and ask where the machine is. */
const OFFLINE = {
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
};

let url: string;
let inNode: unknown[];
let stop: (() => Promise<unknown>) | undefined;

beforeAll(async () => {
  const cwd = writeFiles(installWithFastCheck(inject('tarball'), 'workers-app'), FILES);
  inNode = JSON.parse(run(cwd, 'node', 'in-node.js'));
  const options = '--local --ip 127.0.0.1 --port 0 --inspector-port 0'.split(' ');
  const child = spawn(process.execPath, [join(root, 'node_modules/wrangler/bin/wrangler.js'), 'dev', ...options], {
    cwd,
    env: { ...process.env, ...OFFLINE, XDG_CONFIG_HOME: join(cwd, 'config') },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exit = once(child, 'exit');
  stop = () => (child.kill(), exit);
  url = await new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => {
      const address = /http:\/\/127\.0\.0\.1:\d+/.exec(String(text));
      if (address) resolve(address[0]);
    });
    void exit.then(() => reject(new Error('wrangler did not start')));
  });
});
afterAll(() => stop?.());

test.each(Object.keys(JOBS).map((name, index) => ({ name, index })))('$name: as in Node', async ({ index }) => {
  const response = await fetch(`${url}/${index}`, { method: 'POST', body: FILES['samples.f32'] });
  expect(response.status, await response.clone().text()).toBe(200);
  expect(JSON.stringify(inNode[index])).not.toMatch(/null|"segments":\[\]/);
  expect(await response.json()).toEqual(nearly(JSON.stringify(inNode[index])));
});
