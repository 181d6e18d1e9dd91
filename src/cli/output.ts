import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { about, print, UsageError } from './messages.js';

/** Options of every command that writes files. */
export interface OutputFlags {
  out?: string;
  overwrite?: boolean;
}

/** What must be known of a command's outputs before it starts. */
export interface OutputPlan {
  /** The files that the command reads. They are never replaced. */
  inputs: readonly string[];
  overwrite?: boolean;
  /** The work is long or cannot be repeated, so an existing file stops it before it starts. */
  isCostly?: boolean;
}

const OVERWRITE_HINT = 'write it elsewhere, or add --overwrite to replace it';

/** Tells files apart, whatever names lead to them. Missing if there is no such file. */
function identity(file: string | number): string | undefined {
  try {
    const { dev, ino } =
      typeof file === 'number' ? fs.fstatSync(file, { bigint: true }) : fs.statSync(file, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** Makes the folders of the outputs, and refuses now those that could not or must not be written later. */
export async function prepareOutputs(paths: readonly string[], plan: OutputPlan): Promise<void> {
  const inputs = new Map(plan.inputs.map((input) => [identity(input), input]));
  for (const path of paths.filter((path) => fs.existsSync(path))) {
    const input = inputs.get(identity(path));
    if (input !== undefined) throw new UsageError(`the output ${path} would overwrite the input ${input}`);
    if (plan.isCostly && !plan.overwrite) throw new Error(`${path} already exists; ${OVERWRITE_HINT}`);
  }
  for (const folder of new Set(paths.map(dirname))) {
    await about(`cannot write to ${folder}`, () => {
      if (fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
        throw new Error('it is not a folder');
      fs.mkdirSync(folder, { recursive: true });
      fs.accessSync(folder, fs.constants.W_OK);
    });
  }
}

/** Writes a file whole or not at all. */
function replaceAtomically(path: string, bytes: Buffer, existing: fs.Stats | undefined): void {
  const target = existing ? fs.realpathSync(path) : path;
  const draft = join(dirname(target), `.speaker-change-${process.pid}-${Date.now()}.tmp`);
  try {
    fs.writeFileSync(draft, bytes, { flag: 'wx', mode: existing?.mode, flush: true });
    // Claiming the name fails if another program has taken it in the meantime.
    if (!existing) fs.writeFileSync(target, '', { flag: 'wx' });
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** Writes a result. A file that exists with other content is kept, and that is an error, unless `overwrite` is set. */
export async function writeOutput(path: string, text: string, overwrite = false): Promise<void> {
  await about(`cannot write ${path}`, () => {
    const bytes = Buffer.from(text);
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    if (existing) {
      if (!existing.isFile()) throw new Error('something that is not a file has that name');
      if (existing.size === bytes.length && bytes.equals(fs.readFileSync(path))) return;
      if (!overwrite) throw new Error(`it already exists with other content, and was kept; ${OVERWRITE_HINT}`);
      // Renaming would replace a read-only file too.
      fs.accessSync(path, fs.constants.W_OK);
    }
    replaceAtomically(path, bytes, existing);
  });
}

/**
 * Returns the writer of a command's one result: to standard output, to the file `out`, or under `name` if `out` is a
 * folder. It refuses a bad destination now, before the work.
 */
export async function openOutput(
  { out, overwrite }: OutputFlags,
  name: string,
  plan: Omit<OutputPlan, 'overwrite'>,
): Promise<(text: string) => void | Promise<void>> {
  if (out === '') throw new UsageError('--out needs the name of a file or folder');
  if (out === undefined || (identity(out) ?? '') === identity(process.stdout.fd)) return print;
  const named = fs.existsSync(out) ? fs.statSync(out) : undefined;
  // A device or pipe that the user names holds nothing to lose.
  if (named && !named.isFile() && !named.isDirectory()) {
    return (text) => about(`cannot write ${out}`, () => fs.writeFileSync(out, text));
  }
  const path = /[/\\]$/.test(out) || named?.isDirectory() ? join(out, name) : out;
  await prepareOutputs([path], { ...plan, overwrite });
  return (text) => writeOutput(path, text, overwrite);
}
