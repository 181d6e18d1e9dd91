// The embedded models go into one file of their own, which every entry and the embedded worklet share.
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';

/** The literal of a long exported string, with its name in the first group. */
export const WEIGHTS_LITERAL = /(?<=export const (\w+)(?:: string)? =\s*)(?:'[^'\n]{2000,}'|"[^"\n]{2000,}")/g;

/** The generated modules that export such a string. */
export function weightModules(): string[] {
  return readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.generated.ts'))
    .map((name) => resolve('src', name))
    .filter((path) => readFileSync(path, 'utf8').search(WEIGHTS_LITERAL) >= 0)
    .sort();
}

export async function buildWeights(format: 'esm' | 'cjs', outfile: string): Promise<void> {
  const contents = weightModules()
    .map((path) => `export * from ${JSON.stringify(path)};`)
    .join('\n');
  await build({ stdin: { contents, resolveDir: '.' }, bundle: true, format, outfile });
}

/** Turns each import of a model into one of `specifier`. */
export function importWeightsFrom(specifier: string): Plugin {
  const modules = weightModules();
  return {
    name: 'shared-weights',
    setup: (bundler) =>
      bundler.onResolve({ filter: /\.generated\.[jt]s$/ }, ({ path, resolveDir }) =>
        modules.includes(resolve(resolveDir, path.replace(/js$/, 'ts'))) ? { path: specifier, external: true } : null,
      ),
  };
}
