import { toOneLine } from '../formats/writing.js';

export const [EXIT_FAILED, EXIT_USAGE, EXIT_INTERRUPTED] = [1, 2, 130];

/** The command line is wrong, and nothing was done. */
export class UsageError extends Error {}

/** The cause of an error in a few words, without the names of system calls. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // As in "ENOENT: no such file or directory, open 'a.wav'". Deno and Bun have no table of these words.
  return /^E[A-Z\d]+: ([^,]+), /.exec(error.message)?.[1] ?? error.message;
}

/** Runs `work`, and names `file` in any error. */
export async function about<T>(file: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${file}: ${describeError(cause)}`, { cause });
  }
}

/** Erases the progress line, if there can be one. */
export function clearLine(): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}

function tell(...parts: (string | undefined)[]): void {
  clearLine();
  process.stderr.write(`${toOneLine(['speaker-change', ...parts].filter(Boolean).join(': '))}\n`);
}

/** Reports a flaw that leaves the result usable. */
export function warn(file: string, message: string): void {
  tell(file, 'warning', message);
}

/** Reports a failure, which the exit status will show. */
export function complain(error: unknown, file?: string): void {
  tell(file, describeError(error));
  process.exitCode = EXIT_FAILED;
}

/** Runs `work` on one file of many. If it fails, the file is named and there is no result. */
export async function attempt<T>(file: string, work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    complain(error, file);
    return undefined;
  }
}

/** Writes a result. */
export function print(text: string): void {
  clearLine();
  process.stdout.write(text);
}
