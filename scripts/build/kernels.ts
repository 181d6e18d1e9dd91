// How the builds get the kernels: from one file that all entries share, or from a `.wasm` file on Cloudflare Workers.
import { build, type Plugin } from 'esbuild';

/** The module that holds the WebAssembly memory. Entries that are built apart have one memory if they share it. */
export async function buildMemory(format: 'esm' | 'cjs', outfile: string): Promise<void> {
  await build({ entryPoints: ['src/wasm/memory.ts'], bundle: true, format, target: 'es2025', outfile });
}

/** Turns each import of that module into one of `specifier`. */
export function importMemoryFrom(specifier: string): Plugin {
  return {
    name: 'shared-memory',
    setup: (bundler) =>
      bundler.onResolve({ filter: /\/wasm\/memory\.js$/ }, () => ({ path: specifier, external: true })),
  };
}

/** Replaces the code that compiles the kernels by an import of `specifier`, which wrangler turns into a compiled module. */
export function importModuleFrom(specifier: string): Plugin {
  const contents = `import module from ${JSON.stringify(specifier)}; export const loadModule = () => module;`;
  return {
    name: 'imported-module',
    setup(bundler): void {
      bundler.onLoad({ filter: /src[\\/]wasm[\\/]module\.ts$/ }, () => ({ contents }));
      bundler.onResolve({ filter: /\.wasm$/ }, ({ path }) => ({ path, external: true }));
    },
  };
}
