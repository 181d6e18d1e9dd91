import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { findInstalled } from '../runtimes/programs.js';
import { run, writeFiles } from './commands.js';
import { installWithFastCheck } from './fast-check.js';

const jest = findInstalled('node_modules/jest/bin/jest.js');

let app: string;
beforeAll(() => void (app = installWithFastCheck(inject('tarball'), 'testing-app')));

test('fast-check is not installed with the package', () => {
  expect(existsSync(join(inject('app'), 'node_modules/fast-check'))).toBe(false);
});

test.each(['', '/methods', '/distances', '/testing'])('speaker-change%s loads fast-check only if it must', (entry) => {
  const probe = `require('speaker-change${entry}'); require.resolve('fast-check') in require.cache`;
  expect(run(app, 'node', '-p', probe)).toBe(String(entry === '/testing'));
});

const script = (load: string) => `(async (load) => {
    const { checkDistance, checkMethod } = await load('speaker-change/testing');
    checkMethod((await load('speaker-change')).bic(), { rules: ['reports', 'chunking'] });
    try {
      checkDistance((await load('speaker-change/distances')).deltaBic, { laws: ['symmetric', 'zeroOnEqual'] });
    } catch (error) {
      console.log(error.name, error.rule);
    }
  })(${load});`;

test('with fast-check, the checks run by import and by require', () => {
  writeFiles(app, {
    'use.mjs': script('(name) => import(name)'),
    'use.cjs': script('require'),
  });
  for (const file of ['use.mjs', 'use.cjs']) expect(run(app, 'node', file)).toBe('CheckError zeroOnEqual');
});

test.skipIf(!jest).each([3, 4])('with fast-check %i, the checks run under jest in CommonJS', (major) => {
  const folder = writeFiles(installWithFastCheck(inject('tarball'), `testing-app-${major}`, String(major)), {
    'use.test.cjs': `test('runs', async () => {
      const printed = [];
      const console = { log: (...words) => printed.push(...words) };
      await ${script('require')}
      expect(printed).toEqual(['CheckError', 'zeroOnEqual']);
    }, 100_000);`,
  });
  run(folder, 'node', jest ?? '', '--no-cache', '--no-watchman');
});
