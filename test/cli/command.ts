import { spawn, spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { afterAll } from 'vitest';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** Builds the command for one test file, in a place from which it finds its dependencies. */
export function buildCommand(cwd: string) {
  const cache = join(root, 'node_modules/.cache');
  mkdirSync(cache, { recursive: true });
  const outdir = mkdtempSync(join(cache, 'command-'));
  afterAll(() => rmSync(outdir, { recursive: true }));
  const entryPoints = ['main', 'worker'].map((name) => join(root, `src/cli/${name}.ts`));
  buildSync({
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  });
  writeFileSync(join(outdir, 'package.json'), '{"type":"module"}');
  const main = join(outdir, 'main.js');
  return {
    main,
    run: (args: string[], options: SpawnSyncOptions = {}) =>
      spawnSync(process.execPath, [main, ...args], { cwd, ...options, encoding: 'utf8' }),
    start: (args: string[]) => spawn(process.execPath, [main, ...args], { cwd }),
  };
}
