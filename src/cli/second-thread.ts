import type { Tinypool } from 'tinypool';
import { openPool } from './pool.js';
import type * as worker from './worker.js';

/** One task to work on and one waiting, so that the thread is never idle while this one is busy. */
const MAX_TASKS = 2;

/** A thread that takes tasks while it has room. This thread does the others, so the work is shared out by itself. */
export class SecondThread {
  private opening?: Promise<Tinypool | undefined>;
  /** Set once the thread is ready. If it cannot start, all is done here. */
  private pool?: Tinypool;
  /** It keeps to the first kind of task that comes up, which is enough work, so that no other code is compiled twice. */
  private kind?: string;
  private tasks = 0;

  /** @param url The worker's module. */
  constructor(private readonly url: string) {}

  /** Starts the thread, unless it has been started. */
  start(): void {
    this.opening ??= openPool(this.url, 1, MAX_TASKS).then(
      (pool) => {
        pool.run(undefined, { name: 'ready' }).then(() => (this.pool = pool), ignore);
        return pool.on('error', ignore);
      },
      () => undefined,
    );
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
      return this.pool.run(input, { name }).finally(() => this.tasks--);
    };
  }

  async close(): Promise<void> {
    await (await this.opening)?.destroy();
  }
}

const ignore = (): undefined => undefined;
