import { getEventListeners } from 'node:events';
import { PassThrough, Readable } from 'node:stream';
import { setImmediate as tick } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { createEventStream, SpeakerChangeDetector, streamEvents } from '../../src/core.js';
import { byLevel, chunksOf, eventsOf, levels } from './helpers.js';

const audio = levels(8000, [1, 1], [2, 1], [3, 1]);
const expected = eventsOf(byLevel(), 8000, [audio]);
const detector = () => new SpeakerChangeDetector({ sampleRate: 8000, method: byLevel() });

async function collect<T>(items: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** Blocks without end, counted as they are read. */
function endless() {
  const state = { read: 0, closed: false };
  function* chunks() {
    try {
      for (;;) yield levels(8000, [++state.read, 0.1]);
    } finally {
      state.closed = true;
    }
  }
  return { state, chunks: chunks() };
}

const webStream = (chunks: Iterable<unknown>) =>
  (ReadableStream as never as { from(of: unknown): ReadableStream }).from(chunks);

describe.each([
  ['streamEvents', (chunks, options) => streamEvents(detector(), chunks, options)],
  ['createEventStream', (chunks, options) => webStream(chunks).pipeThrough(createEventStream(detector(), options))],
] as [string, (chunks: never, options?: object) => AsyncIterable<unknown>][])('%s', (_name, adapt) => {
  const run = (chunks: unknown, options?: object) => adapt(chunks as never, options);

  test('gives the events of the detector, and leaves nothing on the signal', async () => {
    const { signal } = new AbortController();
    expect(await collect(run(chunksOf(audio, 333), { signal }))).toEqual(expected);
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });

  test('takes raw bytes from a Node stream, cut within samples', async () => {
    const bytes = Buffer.from(audio.buffer);
    const packets = Readable.from([bytes.subarray(0, 1001), bytes.subarray(1001, 1002), bytes.subarray(1002)]);
    expect(await collect(run(packets, { pcm: { format: 'f32le' } }))).toEqual(expected);
  });

  test('reads no further than the consumer, and closes the source when it leaves', async () => {
    const { state, chunks } = endless();
    const events = run(chunks)[Symbol.asyncIterator]();
    await events.next();
    await tick();
    expect(state.read).toBeLessThan(5);
    await events.return?.();
    await tick();
    expect(state.closed).toBe(true);
  });

  test('an abort drops waiting events, and closes the source', async () => {
    const { state, chunks } = endless();
    const control = new AbortController();
    const events = run(chunks, { signal: control.signal })[Symbol.asyncIterator]();
    await events.next();
    control.abort(new Error('enough'));
    await expect(events.next()).rejects.toThrow('enough');
    await tick();
    expect(state.closed).toBe(true);
  });

  test('an abort does not wait for a silent source', async () => {
    const signal = AbortSignal.timeout(10);
    await expect(collect(run(new PassThrough(), { signal }))).rejects.toMatchObject({ name: 'TimeoutError' });
  });

  test('a signal that is already aborted lets nothing through', async () => {
    await expect(collect(run([audio], { signal: AbortSignal.abort() }))).rejects.toMatchObject({ name: 'AbortError' });
  });

  test('a bad chunk fails the stream', async () => {
    await expect(collect(run([Buffer.alloc(4)]))).rejects.toThrow(/Float32Array.*PcmDecoder/);
  });
});

test('an abort destroys a silent Node stream', async () => {
  const source = new PassThrough();
  await expect(collect(streamEvents(detector(), source, { signal: AbortSignal.timeout(10) }))).rejects.toThrow();
  expect(source.destroyed).toBe(true);
});

test('a lone array, or options in place of a detector, get a clear error', async () => {
  await expect(collect(streamEvents(detector(), audio as never))).rejects.toThrow(/single one/);
  expect(() => createEventStream({ sampleRate: 8000 } as never)).toThrow(/takes a SpeakerChangeDetector/);
});
