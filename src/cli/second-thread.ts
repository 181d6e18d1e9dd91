import type { Tinypool } from 'tinypool';
import { collectLessOften } from './engine.js';
import { openPool } from './pool.js';
import type * as worker from './worker.js';

/** One task to work on and one waiting, so that the thread is never idle while this one is busy. */
const MAX_TASKS = 2;

/** A thread that takes tasks while it has room. This thread does the others, so the work is shared out by itself. */
export class SecondThread {
  private opening?: Promise<void>;
  /** Set while the thread is ready. If it fails, as for want of address space, all is done here. */
  private pool?: Tinypool;
  /** It keeps to the first kind of task that comes up, which is enough work, so that no other code is compiled twice. */
  private kind?: string;
  private tasks = 0;

  /** @param url The worker's module. */
  constructor(private readonly url: string) {}

  /** Starts the thread, unless it has been started. */
  start(): void {
    this.opening ??= this.open().catch(() => undefined);
  }

  /** Returns a function that runs either `here`, or the worker's export of this name. */
  share<Input, Output>(
    name: keyof typeof worker,
    here: (input: Input) => Output | Promise<Output>,
  ): (input: Input) => Promise<Output> {
    return async (input) => {
      this.kind ??= name;
      if (!this.pool || name !== this.kind || this.tasks === MAX_TASKS) return here(input);
      this.tasks++;
      try {
        return await this.pool.run(input, { name });
      } catch {
        this.pool = undefined;
        return await here(input);
      } finally {
        this.tasks--;
      }
    };
  }

  private async open(): Promise<void> {
    const pool = await openPool(this.url, 1, MAX_TASKS);
    // A task that is lost with the thread fails too, which is all that we need to know.
    pool.on('error', () => undefined);
    await pool.run(undefined, { name: 'ready' });
    collectLessOften();
    this.pool = pool;
  }
}
