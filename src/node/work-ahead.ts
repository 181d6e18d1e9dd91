import { setImmediate } from 'node:timers/promises';

/** Tasks that may be unfinished or unread: enough to keep two threads busy. */
const TASKS_AHEAD = 3;

/** Runs a stage that holds items back. If `items` fails, the stage sees an end, and passes on all it has before the error. */
export async function* drainingFirst<Item, Result>(
  items: AsyncIterable<Item>,
  stage: (items: AsyncIterable<Item>) => AsyncIterable<Result>,
): AsyncGenerator<Result> {
  const errors: unknown[] = [];
  async function* untilFailure(): AsyncGenerator<Item> {
    try {
      yield* items;
    } catch (error) {
      errors.push(error);
    }
  }
  yield* stage(untilFailure());
  if (errors.length > 0) throw errors[0];
}

/** Yields the result of `start` for each item, in order, and starts on the next few items before it waits for one. */
export async function* workAhead<Item, Result>(
  items: AsyncIterable<Item>,
  start: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const pending: Promise<Result>[] = [];
  for await (const item of items) {
    // Results from other threads come in only when the event loop turns.
    await setImmediate();
    const result = start(item);
    // A failure is thrown when its turn comes.
    result.catch(() => undefined);
    if (pending.push(result) > TASKS_AHEAD) yield* pending.splice(0, 1);
  }
  yield* pending;
}
