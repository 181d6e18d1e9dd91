import { accessSync, constants, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { about, print, UsageError } from './messages.js';

function identity(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** Refuses to write over an input, under any of its names. */
export function protectInputs(outputs: readonly string[], inputs: readonly string[]): void {
  const taken = new Map(inputs.map((input) => [identity(input), input]));
  taken.delete(undefined);
  for (const output of outputs) {
    const input = taken.get(identity(output));
    if (input !== undefined) throw new UsageError(`the output ${output} would overwrite the input ${input}`);
  }
}

/** Makes a folder for outputs, and fails now if they could not be written later. */
export async function prepareFolder(folder: string): Promise<void> {
  await about(`cannot write to ${folder}`, () => {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  });
}

/** Writes a file whole or not at all. */
export async function writeAtomically(path: string, text: string): Promise<void> {
  await about(`cannot write ${path}`, () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A device or pipe must not be replaced by a file.
    if (existing && !existing.isFile()) return writeFileSync(path, text);
    const target = existing ? realpathSync(path) : path;
    const draft = join(dirname(target), `.speaker-change-${process.pid}-${Date.now()}.tmp`);
    try {
      writeFileSync(draft, text, { flag: 'wx', mode: existing?.mode, flush: true });
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

/**
 * Returns the writer of a command's one result: to standard output, to the file `out`, or under `name` if `out` is a
 * folder. It refuses a bad destination now, before the work.
 */
export async function openOutput(
  out: string | undefined,
  name: string,
  inputs: readonly string[],
): Promise<(text: string) => void | Promise<void>> {
  if (out === undefined) return print;
  const isFolder = /[/\\]$/.test(out) || (identity(out) !== undefined && statSync(out).isDirectory());
  const path = isFolder ? join(out, name) : out;
  protectInputs([path], inputs);
  if (identity(path) === undefined) await prepareFolder(dirname(path));
  return (text) => writeAtomically(path, text);
}
