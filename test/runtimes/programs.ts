import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A test skips when what it needs is missing. `.ci/run` installs it all, and forbids that. */
function unlessRequired(name: string) {
  if (process.env.REQUIRE_RUNTIMES) throw new Error(`${name} is missing, and REQUIRE_RUNTIMES is set`);
  return undefined;
}

/** The path that the environment's `variable` gives, or else the first of `names` on the PATH. */
export function findProgram(variable: string, ...names: string[]) {
  const paths = process.env.PATH?.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env[variable] ?? paths?.find(existsSync) ?? unlessRequired(names[0]);
}

/** The full path of something that `test/runtimes/install` puts in this folder. */
export function findInstalled(path: string) {
  const full = fileURLToPath(new URL(path, import.meta.url));
  return existsSync(full) ? full : unlessRequired(path);
}
