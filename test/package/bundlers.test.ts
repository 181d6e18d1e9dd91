import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import webpack from 'webpack';
import { weightModules } from '../../scripts/build/weights.js';
import { neural } from '../../src/index.js';
import { shareFound } from '../detector/helpers.js';
import { hasChromium, serve, useChromium } from './chromium.js';
import { writeFiles } from './commands.js';
import { detectInNode, sample } from './sample.js';

const html = (script: string) => `<!doctype html><script type="module" src="./${script}"></script>`;

/** Each builds `main.js` and a page for it into `dist`, with no settings but those. */
const BUNDLERS: Record<string, (folder: string) => Promise<unknown>> = {
  vite: (folder) => vite.build({ root: folder, logLevel: 'error' }),
  async webpack(folder) {
    const stats = await promisify<webpack.Configuration, webpack.Stats | undefined>(webpack)({
      context: folder,
      entry: './main.js',
      mode: 'production',
      output: { path: join(folder, 'dist') },
      performance: false,
    });
    expect(stats?.toString('errors-warnings')).toBe('webpack compiled successfully');
    writeFiles(folder, { 'dist/index.html': html('main.js') });
  },
  async esbuild(folder) {
    await esbuild.build({
      absWorkingDir: folder,
      entryPoints: ['main.js'],
      outdir: 'dist',
      bundle: true,
      minify: true,
    });
    writeFiles(folder, { 'dist/index.html': html('main.js') });
  },
};

let apps = 0;
const createApp = (main: string) =>
  writeFiles(join(inject('app'), `bundled-${apps++}`), { 'main.js': main, 'index.html': html('main.js') });

async function bundle(bundler: string, main: string) {
  const folder = createApp(main);
  await BUNDLERS[bundler](folder);
  const dist = join(folder, 'dist');
  const scripts = readdirSync(dist, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.js'));
  const code = scripts.map((name) => readFileSync(join(dist, name), 'utf8')).join('\n');
  return { dist, code, kB: gzipSync(code).length / 1000 };
}

/** A stretch from the middle of each model that the source embeds, the largest first. */
const MODELS = weightModules()
  .map((path) => readFileSync(path, 'utf8'))
  .sort((a, b) => b.length - a.length)
  .map((text) => /[\w+/.,-]{80}/.exec(text.slice(text.length / 2))?.[0] ?? '');
const copiesOfModels = (code: string) => MODELS.map((stretch) => code.split(stretch).length - 1);

const BOTH_ENTRIES = `
  import { detectSpeakerChanges, neural } from 'speaker-change';
  import { attachDetector } from 'speaker-change/web';

  globalThis.detect = async (values, sampleRate) => {
    const samples = Float32Array.from(values);
    const context = new OfflineAudioContext(1, samples.length, sampleRate);
    const buffer = context.createBuffer(1, samples.length, sampleRate);
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    const worklet = [];
    const detector = (await attachDetector(source)).on('change', (change) => worklet.push(change));
    source.start();
    await context.startRendering();
    await detector.detach();
    return { worklet, direct: detectSpeakerChanges(samples, { sampleRate, method: neural() }).changes };
  };`;

describe.skipIf(!hasChromium)('an app that imports the root and /web', () => {
  const open = useChromium();

  async function expectToRun(url: string) {
    const page = await open(url);
    await page.waitForFunction('globalThis.detect');
    const { worklet, direct } = await page.evaluate<Record<string, { time: number }[]>>(
      `detect([${sample.samples}], ${sample.sampleRate})`,
    );
    const times = (changes: { time: number }[]) => changes.map(({ time }) => time);
    expect(times(worklet)).toEqual(times(direct));
    expect(shareFound(times(detectInNode(neural()).changes), times(direct))).toBe(1);
  }

  test.each(Object.keys(BUNDLERS))('runs when built by %s, and holds each model once', async (bundler) => {
    const { dist, code, kB } = await bundle(bundler, BOTH_ENTRIES);
    expect(copiesOfModels(code)).toEqual(MODELS.map(() => 1));
    expect(kB).toBeLessThan(1000);
    await expectToRun(await serve(dist));
  });

  test("runs under Vite's development server", async () => {
    const options = { root: createApp(BOTH_ENTRIES), logLevel: 'error', server: { host: '127.0.0.1' } } as const;
    const server = await (await vite.createServer(options)).listen();
    onTestFinished(() => server.close());
    await expectToRun(server.resolvedUrls?.local[0] ?? '');
  });
});

test('Vite copies the worklet, whole, for a page that forbids blobs', async () => {
  const { code } = await bundle(
    'vite',
    `import url from 'speaker-change/static/worklet.js?url'; globalThis.kept = url;`,
  );
  expect(code).toContain(
    readFileSync(join(inject('app'), 'node_modules/speaker-change/dist/static/worklet.js'), 'utf8'),
  );
});

test("it is harmless in Vite's server-side rendering", async () => {
  const folder = createApp(`${BOTH_ENTRIES} export const loaded = typeof attachDetector;`);
  const server = await vite.createServer({
    root: folder,
    logLevel: 'error',
    server: { middlewareMode: true, ws: false },
  });
  onTestFinished(() => server.close());
  expect((await server.ssrLoadModule('/main.js')).loaded).toBe('function');
});

describe.each(Object.keys(BUNDLERS))('sizes under %s', (bundler) => {
  test.for([
    ['SpeakerChangeDetector', 'speaker-change', 1000, 1],
    ['attachDetector', 'speaker-change/web', 1000, 1],
    ['registerMethod', 'speaker-change/web', 17, 0],
    ['SpeakerChangeDetector', 'speaker-change/core', 15, 0],
    ['bic', 'speaker-change', 40, 0],
    ['mfcc', 'speaker-change/features', 15, 0],
  ] as const)(
    '%s from %s is at most %d kB, with the weights %d times',
    async ([name, entry, most, copies], { annotate }) => {
      const { code, kB } = await bundle(bundler, `import { ${name} } from '${entry}'; globalThis.kept = ${name};`);
      await annotate(`${kB.toFixed(1)} kB gzipped`);
      expect(kB).toBeLessThanOrEqual(most);
      expect(copiesOfModels(code)[0]).toBe(copies);
    },
  );
});

test.each(['core', 'signal', 'features', 'models', 'distances', 'decision', 'methods', 'evaluation'])(
  'the whole of speaker-change/%s holds no weights',
  async (entry) => {
    const { code } = await bundle('esbuild', `import * as all from 'speaker-change/${entry}'; globalThis.kept = all;`);
    expect(MODELS.length).toBeGreaterThan(1);
    expect(copiesOfModels(code)).toEqual(MODELS.map(() => 0));
  },
);

test('speaker-change/background-models holds those models, and no other weights', async () => {
  const main = `import * as all from 'speaker-change/background-models'; globalThis.kept = all;`;
  const { code } = await bundle('esbuild', main);
  expect(code).toContain('"format":"speaker-change/background-models"');
  expect(copiesOfModels(code).filter(Boolean)).toEqual([1]);
});
