// Bundles src/web/worklet.ts, once as a file to serve and once as text inside `speaker-change/web`.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { INLINED_ALIASES, licences } from './inlined.js';
import { WEIGHTS_LITERAL } from './weights.js';

/** `inputs` are the files that it is made of. */
export async function bundleWorklet(plugins: Plugin[] = []): Promise<{ code: string; inputs: string[] }> {
  const { outputFiles, metafile } = await build({
    entryPoints: ['src/web/worklet.ts'],
    bundle: true,
    format: 'esm',
    target: 'es2025',
    minify: true,
    metafile: true,
    write: false,
    alias: INLINED_ALIASES,
    plugins,
  });
  const used = Object.entries(Object.values(metafile.outputs)[0].inputs).filter(([, input]) => input.bytesInOutput > 0);
  const inputs = used.map(([path]) => path);
  return { code: `${outputFiles[0].text}/*! ${licences(inputs)} */\n`, inputs };
}

/**
 * Supplies `worklet-source.js`. The bundle in it holds no models. It imports them from their own modules and writes
 * them in when it is called, so an app that also imports the methods ships them once.
 */
export async function embedWorklet(): Promise<Plugin> {
  const models: { path: string; name: string; alias: string }[] = [];
  const leaveOutModels: Plugin = {
    name: 'leave-out-models',
    setup: (bundler) =>
      bundler.onLoad({ filter: /\.generated\.ts$/ }, ({ path }) => ({
        loader: 'ts',
        contents: readFileSync(path, 'utf8').replace(WEIGHTS_LITERAL, (_literal, name: string) => {
          const alias = `${basename(path).replace(/\W/g, '_')}_${name}`;
          models.push({ path, name, alias });
          return alias;
        }),
      })),
  };
  const { code } = await bundleWorklet([leaveOutModels]);
  const used = models.filter(({ alias }) => code.includes(alias)).sort((a, b) => a.alias.localeCompare(b.alias));
  const contents = `
    ${used.map(({ path, name, alias }) => `import { ${name} as ${alias} } from ${JSON.stringify(path)};`).join('\n')}
    export function workletSource() {
      const models = Object.entries({ ${used.map(({ alias }) => `"${alias}": ${alias}`).join(', ')} });
      const declarations = models.map(([name, text]) => 'const ' + name + ' = ' + JSON.stringify(text) + ';');
      return [...declarations, ${JSON.stringify(code)}];
    }`;
  return {
    name: 'embed-worklet',
    setup(bundler): void {
      bundler.onResolve({ filter: /worklet-source\.js$/ }, () => ({ path: 'source', namespace: 'worklet' }));
      bundler.onLoad({ filter: /^source$/, namespace: 'worklet' }, () => ({ contents, resolveDir: '.' }));
    },
  };
}
