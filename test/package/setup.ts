// Packs the build, and installs it outside the checkout, once for all the files here.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { installApp, root, run } from './commands.js';

declare module 'vitest' {
  export interface ProvidedContext {
    tarball: string;
    /** A folder with the package installed in it. */
    app: string;
  }
}

export default function setup(project: TestProject) {
  if (!existsSync(join(root, 'dist/index.js'))) throw new Error('there is no build to check: run `npm run build`');
  const folder = mkdtempSync(join(tmpdir(), 'speaker-change-'));
  run(root, 'npm', 'pack', '--ignore-scripts', '--pack-destination', folder);
  const tarball = join(folder, `speaker-change-${run(root, 'node', '-p', 'require("./package.json").version')}.tgz`);
  project.provide('tarball', tarball);
  project.provide('app', installApp(join(folder, 'app'), tarball));
  return () => rmSync(folder, { recursive: true });
}
