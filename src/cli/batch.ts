import { availableParallelism } from 'node:os';
import { type Analysis, type Job, type JobSettings, type Outcome, runJob } from './job.js';
import { complain, describeError, warn } from './messages.js';
import { openPool } from './pool.js';
import { followProgress, minutesHeard } from './progress.js';
import { SecondThread } from './second-thread.js';

/** How to spread the work over threads. */
export interface Threads {
  /** The URL of the worker's module. */
  worker: string;
  /** The most threads. The default is one for each core. */
  jobs?: number;
}

/** Reports an outcome's warnings and error, and returns its result if it has one. */
export function settle(file: string, { warnings, analysis, error }: Outcome): Analysis | undefined {
  for (const warning of warnings) warn(file, warning);
  if (error !== undefined) complain(error, file);
  return analysis;
}

async function* inOrder(
  jobs: Job[],
  { worker, jobs: threads = availableParallelism() }: Threads,
): AsyncGenerator<Outcome> {
  if (threads === 1 || jobs.length <= 1) {
    for (const job of jobs) yield await runJob(job, threads > 1 ? new SecondThread(worker) : undefined);
    return;
  }
  const pool = await openPool(worker, Math.min(jobs.length, threads));
  const crashed = (error: unknown): Outcome => ({ warnings: [], error: describeError(error) });
  const pending: Promise<Outcome>[] = jobs.map((job) => pool.run(job).catch(crashed)).reverse();
  try {
    for (let next; (next = pending.pop());) yield await next;
  } finally {
    if (pending.length > 0) await pool.destroy();
  }
}

/** Finds the changes in each file, and yields the results in order. A bad file is named and passed over. */
export async function* analyseFiles(
  files: readonly string[],
  settings: JobSettings,
  threads: Threads,
): AsyncGenerator<Analysis & { index: number }> {
  const counters = new Float64Array(new SharedArrayBuffer(2 * files.length * Float64Array.BYTES_PER_ELEMENT));
  const jobs = files.map((input, i) => ({ ...settings, input, progress: counters.subarray(2 * i, 2 * i + 2) }));
  const total = (field: number): number => jobs.reduce((sum, { progress }) => sum + progress[field], 0);
  let index = 0;
  const stopProgress = followProgress(() => {
    const percent = Math.floor((100 * total(1)) / files.length);
    const count = files.length > 1 ? `${index} of ${files.length} files, ` : '';
    return `${percent > 0 ? `${percent} %, ` : ''}${count}${minutesHeard(total(0))}`;
  });
  try {
    for await (const outcome of inOrder(jobs, threads)) {
      jobs[index].progress[1] = 1;
      const analysis = settle(files[index], outcome);
      if (analysis) yield { ...analysis, index };
      index++;
    }
  } finally {
    stopProgress();
  }
}
