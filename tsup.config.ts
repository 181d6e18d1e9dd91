import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';
import { defineConfig, type Options } from 'tsup';
import { INLINED, INLINED_ALIASES, licences } from './scripts/build/inlined.js';
import { buildMemory, importMemoryFrom, importModuleFrom } from './scripts/build/kernels.js';
import { buildWeights, importWeightsFrom } from './scripts/build/weights.js';
import { bundleWorklet, embedWorklet } from './scripts/build/worklet.js';
import { kernelBytes } from './src/wasm/kernels.generated.js';

// prettier-ignore
const FOLDERS = [
  'signal', 'features', 'models', 'distances', 'decision', 'methods', 'evaluation', 'testing', 'neural', 'node', 'web',
];
const ROOT = { index: 'src/index.ts' };
const SUBPATHS = {
  core: 'src/core.ts',
  'background-models': 'src/methods/background-models.ts',
  ...Object.fromEntries(FOLDERS.map((folder) => [folder, `src/${folder}/index.ts`])),
};
/** Cloudflare Workers have neither files nor Web Audio. */
const WORKERD = Object.fromEntries(
  Object.entries({ ...ROOT, ...SUBPATHS }).filter(([name]) => name !== 'node' && name !== 'web'),
);
const COMMAND = { main: 'src/cli/main.ts', worker: 'src/cli/worker.ts' };

export default defineConfig(async (): Promise<Options[]> => {
  // The builds below run side by side, so none of them may clean.
  rmSync('dist', { recursive: true, force: true });
  mkdirSync('dist/static', { recursive: true });
  const worklet = await bundleWorklet();
  writeFileSync('dist/static/worklet.js', worklet.code);
  // The worklet's inputs name the packages that the inlined ones bring along.
  const copied = [...INLINED.map((name) => `node_modules/${name}`), ...worklet.inputs];
  writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licences(copied));
  await buildWeights('esm', 'dist/weights.js');
  await buildWeights('cjs', 'dist/weights.cjs');
  await buildMemory('esm', 'dist/memory.js');
  await buildMemory('cjs', 'dist/memory.cjs');
  mkdirSync('dist/workerd');
  writeFileSync('dist/workerd/kernels.wasm', kernelBytes());
  const workletSource = await embedWorklet();

  const code = (entry: Record<string, string>, format: 'esm' | 'cjs', weights: string, kernels: Plugin): Options => ({
    entry,
    format,
    target: 'es2025',
    splitting: true,
    // Rollup then drops the bare imports between chunks, and keeps `import()` of the ESM-only decoders in CommonJS.
    treeshake: { moduleSideEffects: false },
    // tsup would bundle optional dependencies, and some of these are under the LGPL.
    external: [/^@audio\//],
    noExternal: INLINED,
    // Rollup's own stand-in for this has a computed `require`, which users' bundlers cannot follow.
    define: format === 'cjs' ? { 'import.meta.url': '__filename' } : {},
    removeNodeProtocol: false,
    silent: true,
    esbuildPlugins: [workletSource, importWeightsFrom(weights), kernels],
    esbuildOptions: (options) => Object.assign(options, { alias: INLINED_ALIASES }),
  });
  return [
    // The root is built apart, as one file: sharing chunks with the subpaths doubles the time that it takes to import.
    ...[ROOT, SUBPATHS].flatMap((entry) => [
      code(entry, 'esm', './weights.js', importMemoryFrom('./memory.js')),
      code(entry, 'cjs', './weights.cjs', importMemoryFrom('./memory.cjs')),
    ]),
    { ...code(COMMAND, 'esm', '../weights.js', importMemoryFrom('../memory.js')), outDir: 'dist/cli' },
    { ...code(WORKERD, 'esm', '../weights.js', importModuleFrom('./kernels.wasm')), outDir: 'dist/workerd' },
    { entry: { ...ROOT, ...SUBPATHS }, format: ['esm', 'cjs'], dts: { only: true }, silent: true },
  ];
});
