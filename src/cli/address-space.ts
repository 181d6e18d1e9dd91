import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';

/** With these, a WebAssembly memory reserves 256 MB of addresses and not 8 GB. Node takes them only as it starts. */
const FLAGS = ['--disable-wasm-trap-handler', '--wasm-max-mem-pages=4096'];
const LIMITS = '/proc/self/limits';

/** Whether this is the command's second run, under a limit. */
export const isRestarted = (): boolean => process.execArgv.includes(FLAGS[0]);

/** Each thread and decoder has a memory, so under `ulimit -v` the command runs itself again with smaller ones. */
export async function restartIfAddressesAreLimited(): Promise<void> {
  if (isRestarted() || 'Deno' in globalThis || 'Bun' in globalThis) return;
  if (!existsSync(LIMITS) || !/^Max address space +\d/m.test(readFileSync(LIMITS, 'utf8'))) return;
  // The child inherits only the standard streams, so it opens a shell's `<(…)` through this process.
  const words = process.argv.slice(1).map((word) => word.replace(/^\/dev(?=\/fd\/\d+$)/, `/proc/${process.pid}`));
  // In a process group of its own it gets Ctrl-C once, from here. A second would end it before its last results.
  const child = spawn(process.execPath, [...FLAGS, ...process.execArgv, ...words], {
    stdio: 'inherit',
    detached: true,
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const)
    process.on(signal, () => child.kill(signal));
  const [status, signal] = await once(child, 'exit');
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  process.exit(status ?? 1);
}
