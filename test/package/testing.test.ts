import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { installApp, run, writeFiles } from './commands.js';
import { installWithFastCheck } from './fast-check.js';

test('fast-check is not installed with the package, and only speaker-change/testing asks for it', () => {
  const app = installApp(join(dirname(inject('tarball')), 'bare-app'), inject('tarball'));
  expect(existsSync(join(app, 'node_modules/fast-check'))).toBe(false);
  const load = (entry: string) => run(app, 'node', '-p', `Object.keys(require('speaker-change/${entry}')).length > 0`);
  expect(['methods', 'distances', 'background-models'].map(load)).toEqual(['true', 'true', 'true']);
  expect(() => load('testing')).toThrow("Cannot find module 'fast-check'");
});

test('with fast-check, the checks run by import and by require', () => {
  const script = (load: string) => `(async (load) => {
    const { checkDistance, checkMethod } = await load('speaker-change/testing');
    checkMethod((await load('speaker-change')).bic(), { rules: ['reports', 'chunking'] });
    try {
      checkDistance((await load('speaker-change/distances')).deltaBic, { laws: ['symmetric', 'zeroOnEqual'] });
    } catch (error) {
      console.log(error.name, error.rule);
    }
  })(${load});`;
  const app = writeFiles(installWithFastCheck(inject('tarball'), 'testing-app'), {
    'use.mjs': script('(name) => import(name)'),
    'use.cjs': script('require'),
  });
  for (const file of ['use.mjs', 'use.cjs']) expect(run(app, 'node', file)).toBe('CheckError zeroOnEqual');
});
