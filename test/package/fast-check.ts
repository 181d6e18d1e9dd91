import { dirname, join } from 'node:path';
import { installApp, root, run } from './commands.js';

/** Installs the package in a new app beside its tarball, with this checkout's copy of its optional peer. */
export function installWithFastCheck(tarball: string, name: string) {
  const app = installApp(join(dirname(tarball), name), tarball);
  const version = run(root, 'node', '-p', 'require("fast-check").__version');
  run(app, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', `fast-check@${version}`);
  return app;
}
