import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { root, run, startExample, tool, writeFiles } from './commands.js';
import { installWithFastCheck } from './fast-check.js';

const PAGES = ['.', 'docs', 'examples'].flatMap((folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => ({ path: join(folder, name), text: readFileSync(join(root, folder, name), 'utf8') })),
);

test('each code sample in the docs compiles, on its own, against the installed package', () => {
  const samples = PAGES.flatMap(({ path, text }) =>
    [...text.matchAll(/^ *```(?:ts|typescript)\n(.*?)^ *```/gms)].map(({ 1: code, index }) => {
      // Blank lines first, so that an error's line number is the page's.
      const line = text.slice(0, index).split('\n').length;
      return [`${path}.${line}.ts`, '\n'.repeat(line) + code];
    }),
  );
  expect(samples.length).toBeGreaterThan(10);
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: 'es2025',
    module: 'nodenext',
    moduleDetection: 'force',
    types: ['node'],
    typeRoots: [join(root, 'node_modules/@types')],
    paths: { vitest: [join(root, 'node_modules/vitest')] },
  };
  const files = { ...Object.fromEntries(samples), 'tsconfig.json': JSON.stringify({ compilerOptions }) };
  const app = installWithFastCheck(inject('tarball'), 'docs-app');
  expect(run(writeFiles(join(app, 'samples'), files), tool('tsc'))).toBe('');
});

test('typedoc writes the reference without a warning', () => {
  const out = join(inject('app'), 'reference');
  run(root, tool('typedoc'), '--treatWarningsAsErrors', '--out', out);
  expect(readdirSync(join(out, 'modules'))).toHaveLength(14);
});

test('links between the pages lead somewhere', () => {
  const links = PAGES.flatMap(({ path, text }) =>
    [...text.matchAll(/\]\(([^):#]+)[#)]/g)].map(([, target]) => join(dirname(path), target)),
  );
  expect(links.length).toBeGreaterThan(0);
  expect(links.filter((link) => !existsSync(join(root, link)))).toEqual([]);
});

test('the call server follows many calls at once, each as if alone', async () => {
  const { url, stop } = await startExample('examples/call-server/server.ts', '0');
  onTestFinished(() => void stop());
  const call = (count: number, path = '') =>
    run(root, tool('tsx'), 'examples/call-server/callers.ts', url.port, String(count), path)
      .split('\n')
      .map((line) => line.split(': ')[1]);
  const [alone] = call(1);
  expect(alone).toMatch(/^S2 at 5\.\d s, /);
  expect(call(20)).toEqual(Array(20).fill(alone));
  const [twoChannel] = call(1, 'two-channel');
  expect(twoChannel).toMatch(
    /^customer at 5\.\d s, agent at 12\.\d s, customer at 16\.\d s, agent at 31\.\d s, agent spoke 3\d %/,
  );
  expect(call(5, 'two-channel')).toEqual(Array(5).fill(twoChannel));
});
