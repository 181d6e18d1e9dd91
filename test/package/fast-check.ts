import { dirname, join } from 'node:path';
import { installApp, root, run } from './commands.js';

/** Installs the package in a new app beside its tarball, with its optional peer, by default in this checkout's version. */
export function installWithFastCheck(tarball: string, name: string, version?: string) {
  const app = installApp(join(dirname(tarball), name), tarball);
  version ??= run(root, 'node', '-p', 'require("fast-check").__version');
  run(app, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', `fast-check@${version}`);
  return app;
}
