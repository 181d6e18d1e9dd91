import type { Tinypool } from 'tinypool';
import { isRestarted } from './address-space.js';

/**
 * Starts worker threads. Idle ones do not keep the process alive, and are best left so: Bun can crash when it stops one.
 * @param filename The URL of their module.
 * @param tasks How many tasks each may hold at a time.
 */
export async function openPool(filename: string, threads: number, tasks = 1): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  return new Tinypool({
    filename,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: tasks,
    // In Deno, a worker that waits with Atomics never sends its result.
    useAtomics: false,
    // By default each thread reserves 512 MB of addresses for compiled code.
    ...(isRestarted() && { resourceLimits: { codeRangeSizeMb: 32 } }),
  });
}
