import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { samplePath } from '../detector/helpers.js';
import { installApp, root, run, tool, writeFiles } from './commands.js';
import { installWithFastCheck } from './fast-check.js';
import { detectInNode, writeSampleWav } from './sample.js';

const { exports, dependencies, optionalDependencies, peerDependencies } = JSON.parse(
  readFileSync(join(root, 'package.json'), 'utf8'),
);
const ENTRIES = Object.keys(exports)
  .filter((path) => exports[path].import)
  .map((path) => `speaker-change${path.slice(1)}`);

/** Commits the working tree, without what git ignores, to a new repository. */
function gitUrl() {
  const repository = join(inject('app'), '../repository');
  const files = run(root, 'git', 'ls-files', '--cached', '--others', '--exclude-standard').split('\n');
  for (const file of files) if (existsSync(join(root, file))) cpSync(join(root, file), join(repository, file));
  run(repository, 'git', 'init');
  run(repository, 'git', 'add', '.');
  run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Copy');
  return `git+${pathToFileURL(repository)}`;
}

describe.each([
  ['the tarball', () => inject('app')],
  ['a git URL', () => installApp(join(inject('app'), '../git-app'), gitUrl())],
])('installed from %s', (_source, install) => {
  const expected = detectInNode();
  let app: string;
  beforeAll(() => void (app = install()), 900_000);

  test.each([
    ['import', 'use.mjs', '(name) => import(name)'],
    ['require', 'use.cjs', 'require'],
  ])('it runs by %s', (_way, file, load) => {
    const script = `(async (load) => {
      const { samples, sampleRate } = await (await load('speaker-change/node')).readAudio(process.argv[2]);
      console.log(JSON.stringify((await load('speaker-change')).detectSpeakerChanges(samples, { sampleRate })));
    })(${load});`;
    const printed = run(writeFiles(app, { [file]: script }), 'node', file, samplePath);
    expect(JSON.parse(printed)).toEqual(expected);
  });

  test('it runs as the command, in worker threads too', () => {
    const command = join(app, 'node_modules/.bin/speaker-change');
    expect(JSON.parse(run(app, command, samplePath, '--format', 'json'))).toEqual(expected);
    for (const name of ['a.flac', 'b.flac']) cpSync(samplePath, join(app, name));
    run(app, command, 'a.flac', 'b.flac', '--jobs', '2', '--format', 'json', '--out', 'out');
    expect(JSON.parse(readFileSync(join(app, 'out/b.json'), 'utf8'))).toEqual(expected);
  });
});

test('every entry loads on a server, both ways, with the same names and no side effects', () => {
  const script = `
    import { createRequire } from 'node:module';
    const before = Object.getOwnPropertyNames(globalThis);
    WebAssembly.Module = WebAssembly.Instance = undefined;
    const names = {};
    for (const entry of ${JSON.stringify(ENTRIES)}) {
      names[entry] = [await import(entry), createRequire(import.meta.url)(entry)].map((m) => Object.keys(m).sort());
    }
    const added = Object.getOwnPropertyNames(globalThis).filter((name) => !before.includes(name));
    console.log(JSON.stringify({ names, added }));`;
  const app = writeFiles(installWithFastCheck(inject('tarball'), 'server-app'), { 'server.mjs': script });
  const { names, added } = JSON.parse(run(app, 'node', 'server.mjs'));
  expect(added).toEqual([]);
  expect(ENTRIES).toHaveLength(14);
  for (const entry of ENTRIES) {
    expect(names[entry][0].length).toBeGreaterThan(0);
    expect(names[entry][1]).toEqual(names[entry][0]);
  }
});

test('an error is an instance of its class, whichever entry threw it', () => {
  const script = `
    import { createRequire } from 'node:module';
    import { FormatError, loadBackgroundModels } from 'speaker-change';
    import { ModelFileError } from 'speaker-change/models';
    import { AudioFileError } from 'speaker-change/node';
    const { readAudio, readLabels } = createRequire(import.meta.url)('speaker-change/node');
    const calls = [() => readLabels('package.json'), () => loadBackgroundModels('{}'), () => readAudio('.')];
    const errors = await Promise.all(calls.map((call) => Promise.resolve().then(call).catch((error) => error)));
    const types = [FormatError, ModelFileError, AudioFileError];
    console.log(JSON.stringify(errors.map((error) => types.map((type) => Number(error instanceof type)).join(''))));`;
  const printed = run(writeFiles(inject('app'), { 'errors.mjs': script }), 'node', 'errors.mjs');
  expect(JSON.parse(printed)).toEqual(['100', '010', '001']);
});

test('the decoders, some of which are under the LGPL, are imported and never copied in', () => {
  const node = readFileSync(join(inject('app'), 'node_modules/speaker-change/dist/node.cjs'), 'utf8');
  expect(node).toContain("import('@audio/decode-flac')");
  expect(run(root, 'tar', '--list', '--file', inject('tarball'))).not.toMatch(/decode-(flac|mp3|opus|vorbis)/);
});

test('the dependencies are exactly the packages that the code and the types import', () => {
  const dist = join(inject('app'), 'node_modules/speaker-change/dist');
  const imported = readdirSync(dist, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.c?[jt]s$/.test(name))
    .flatMap((name) => ts.preProcessFile(readFileSync(join(dist, name), 'utf8'), true, true).importedFiles)
    .filter(({ fileName }) => !fileName.startsWith('.') && !isBuiltin(fileName))
    .map(({ fileName }) => /^(@[^/]+\/)?[^/]+/.exec(fileName)?.[0]);
  expect(new Set(imported)).toEqual(
    new Set(Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies })),
  );
});

describe.runIf(process.platform === 'linux')('under a limit on virtual memory', () => {
  /** Each WebAssembly memory reserves 8 GB, and Node itself about 1. Under 16 GB, Node makes them smaller. */
  const ROOM_FOR_ONE = 17;
  const runWithin = (gigabytes: number, line: string) =>
    run(inject('app'), 'bash', '-c', `ulimit -v ${gigabytes << 20}; ${line}`);
  const command = (file: string) => `node_modules/.bin/speaker-change '${file}' --format json`;

  test.each([
    ['import', 'await import'],
    ['require', 'require'],
  ])('entries that are loaded by %s share one memory', (way, load) => {
    const script = `
      const [samples, sampleRate] = [new Float32Array(48000).map((_, i) => Math.sin(i * i)), 48000];
      const root = ${load}('speaker-change');
      for (const method of [root.neural(), root.ubm()]) root.detectSpeakerChanges(samples, { sampleRate, method });
      (${load}('speaker-change/neural')).embed(samples, { sampleRate });
      console.log((${load}('speaker-change/features')).mfcc(samples, { sampleRate }).length);`;
    const file = way === 'import' ? 'limited.mjs' : 'limited.cjs';
    writeFiles(inject('app'), { [file]: script });
    expect(runWithin(ROOM_FOR_ONE, `node ${file}`)).toBe('98');
  });

  test('the command works within 6 GB, also on two threads and on a substituted process', () => {
    expect(JSON.parse(runWithin(6, command(samplePath)))).toEqual(detectInNode());
    expect(JSON.parse(runWithin(6, `${command(samplePath)} '${writeSampleWav()}' --jobs 2`))).toHaveLength(2);
    const substituted = `node_modules/.bin/speaker-change <(cat '${samplePath}') --format json`;
    expect(JSON.parse(runWithin(6, substituted))).toEqual(detectInNode());
  });

  test('the command works where Node has room for only one full memory', () => {
    expect(JSON.parse(runWithin(ROOM_FOR_ONE, command(samplePath)))).toEqual(detectInNode());
  });

  test('where no memory can be had, the error gives a remedy that works', () => {
    const call = `require('speaker-change/features').mfcc(new Float32Array(16000), { sampleRate: 16000 }).length`;
    const script = `
      globalThis.taken = new WebAssembly.Memory({ initial: 1, maximum: 1 });
      try { console.log(${call}); } catch (e) { console.log(e.message); }`;
    writeFiles(inject('app'), { 'remedy.cjs': script });
    const remedy = /NODE_OPTIONS=\S+/.exec(runWithin(ROOM_FOR_ONE, 'node remedy.cjs'))[0];
    expect(runWithin(ROOM_FOR_ONE, `${remedy} node remedy.cjs`)).toBe('98');
  });
});

test('publint finds nothing', () => {
  expect(run(root, tool('publint'), 'run', inject('tarball'), '--strict')).not.toMatch(/Errors|Warnings/);
});

test('the types are right under every module resolution', () => {
  expect(run(root, tool('attw'), inject('tarball'))).toContain('No problems found');
});
