// Bundles the page and serves it on this machine only: `npm run page`. PORT picks the port.
import { fileURLToPath } from 'node:url';
import { context } from 'esbuild';

const folder = fileURLToPath(new URL('.', import.meta.url));
const bundler = await context({
  absWorkingDir: folder,
  entryPoints: ['main.ts', 'worker.ts'],
  outdir: '.',
  write: false,
  bundle: true,
  format: 'esm',
  // Inlined, so that the page needs nothing more once it has loaded.
  loader: { '.flac': 'binary', '.worklet.js': 'text' },
});
await bundler.rebuild();
const port = process.env.PORT === undefined ? undefined : Number(process.env.PORT);
const server = await bundler.serve({ servedir: folder, host: '127.0.0.1', port });
console.log(`Open http://127.0.0.1:${server.port}/`);
