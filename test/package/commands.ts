import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const tool = (name: string) => join(root, 'node_modules/.bin', name);

/** Runs a command that must succeed, and returns what it printed. */
export function run(cwd: string, command: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout.trim();
}

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

export function installApp(folder: string, source: string) {
  writeFiles(folder, { 'package.json': '{ "private": true, "type": "module" }' });
  run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
  return folder;
}

/** Starts an example's server, and waits for the address that it prints. */
export async function startExample(script: string, ...args: string[]) {
  const child = spawn(process.execPath, ['--import', 'tsx', script, ...args], {
    cwd: root,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [printed] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  return {
    url: new URL(/\w+:\/\/\S+/.exec(String(printed))?.[0] ?? `${script} did not start`),
    stop: () => child.kill(),
  };
}
