// The packed package in other runtimes and under jest, each against the Node that runs these tests.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { samplePath } from '../detector/helpers.js';
import { findInstalled, findProgram } from '../runtimes/programs.js';
import { root, run, writeFiles } from './commands.js';
import { detectInNode, nearly, sampleWav } from './sample.js';

const ffmpeg = findProgram('FFMPEG', 'ffmpeg');
const jest = findInstalled('node_modules/jest/bin/jest.js');

/** Each runtime gets no more permissions than docs/runtimes.md names. */
const RUNTIMES = [
  { name: 'Node', program: process.execPath, forLibrary: [], forCommand: [] },
  {
    name: 'Deno',
    program: findInstalled('node_modules/.bin/deno'),
    forLibrary: ['run', '--cached-only', '--allow-read'],
    forCommand: ['run', '--cached-only', '--allow-read', '--allow-write', '--allow-env', '--allow-sys'],
  },
  {
    name: 'Bun',
    program: findInstalled('node_modules/.bin/bun'),
    forLibrary: ['--no-install'],
    forCommand: ['--no-install'],
  },
];

const ENCODED = ['mp3', 'opus', 'ogg'].map((extension) => `sample.${extension}`);
const FILES = ['sample.wav', 'sample.flac', ...ENCODED];
const folder = join(inject('app'), 'runtimes');
const scenario = (load: string) => `scenario(${load}, ${JSON.stringify(FILES)})`;
const jestFile = (environment: string) => `
  /** @jest-environment ${environment} */
  const scenario = require('./scenario.cjs');
  test('runs', async () => {
    expect(typeof document).toBe('${environment === 'node' ? 'undefined' : 'object'}');
    require('node:fs').writeFileSync('results.json', JSON.stringify(await ${scenario('require')}));
  }, 100_000);`;

/** With no PATH, ffmpeg cannot stand in for a decoder that fails. A program that hangs is stopped. */
function runAlone(program = '', ...args: string[]) {
  const env = { PATH: '', HOME: folder, NO_COLOR: '1', DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: folder, env, encoding: 'utf8', timeout: 110_000 });
  expect(status, stderr).toBe(0);
  return stdout;
}

describe.skipIf(!ffmpeg)('the package gives what it gives when Node imports it', () => {
  let inNode: string;

  beforeAll(() => {
    writeFiles(folder, {
      'sample.wav': sampleWav,
      'import.mjs': `
        import scenario from './scenario.cjs';
        console.log(JSON.stringify(await ${scenario('(name) => import(name)')}));`,
      'require.cjs': `
        const scenario = require('./scenario.cjs');
        ${scenario('require')}.then((results) => console.log(JSON.stringify(results)));`,
      'jest.config.json': JSON.stringify({ testMatch: ['**/*.jest.cjs'], cache: false, watchman: false }),
      'node.jest.cjs': jestFile('node'),
      'jsdom.jest.cjs': jestFile('jsdom'),
    });
    cpSync(join(root, 'test/runtimes/scenario.cjs'), join(folder, 'scenario.cjs'));
    cpSync(samplePath, join(folder, 'sample.flac'));
    run(folder, ffmpeg ?? '', '-v', 'error', '-i', 'sample.wav', ...ENCODED);
    inNode = runAlone(process.execPath, 'import.mjs');
  });

  test('which is what the source gives, and holds changes in every part', () => {
    const { missing, ...results } = JSON.parse(inNode);
    expect(missing).toBe('ENOENT');
    expect(results['sample.flac']).toMatchObject(detectInNode());
    for (const [name, result] of Object.entries(results)) expect(JSON.stringify(result), name).toContain('"previous"');
  });

  describe.for(RUNTIMES)('in $name', ({ name, program, forLibrary, forCommand }) => {
    test.skipIf(!program).each(['import.mjs', 'require.cjs'])('through %s', (file) => {
      expect(JSON.parse(runAlone(program, ...forLibrary, file))).toEqual(nearly(inNode));
    });

    test.skipIf(!program)('as the command, with two jobs', () => {
      const command = join(inject('app'), 'node_modules/speaker-change/dist/cli/main.js');
      const copies = FILES.map((file) => file.replace('sample.', '').concat('-', file));
      FILES.forEach((file, index) => cpSync(join(folder, file), join(folder, copies[index])));
      runAlone(program, ...forCommand, command, ...copies, '--jobs', '2', '--format', 'json', '--out', name);
      FILES.forEach((file, index) => {
        const written = readFileSync(join(folder, name, copies[index].replace(/\w+$/, 'json')), 'utf8');
        expect(JSON.parse(inNode)[file]).toMatchObject(nearly(written));
      });
    });
  });

  describe('under jest', () => {
    test.skipIf(!jest).each(['node', 'jsdom'])('in CommonJS, with the environment %s', (environment) => {
      writeFiles(folder, { 'results.json': '' });
      runAlone(process.execPath, jest ?? '', '--config', 'jest.config.json', '--runInBand', `${environment}.jest.cjs`);
      expect(JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'))).toEqual(nearly(inNode));
    });
  });
});
