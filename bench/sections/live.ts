import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { transformSync } from 'esbuild';
import { bic, type Method, neural, SpeakerChangeDetector, ubm, weighted } from 'speaker-change';
import { printTable, target } from '../report.js';
import type { Setup } from '../setup.js';
import { loadSpeech, RATE, toChunks } from '../speech.js';
import { cpuSeconds, liveBytes, quantile } from '../timing.js';
import type { WorstPush } from '../worst-push.js';

const [WORKLET_RATE, QUANTUM] = [48_000, 128];
const METHODS = { neural, ubm, weighted, bic };
const FRESH_PROCESSES = 5;

/** A time as a percentage of a quantum's duration. */
function toShare(milliseconds: number): number {
  return milliseconds / ((10 * QUANTUM) / WORKLET_RATE);
}

function pushAll(detector: SpeakerChangeDetector, chunks: Float32Array[]): void {
  for (let i = 0; i < chunks.length; i++) detector.push(chunks[i]);
}

/** Each push's wall time, as a percentage of the audio's duration. A glitch does not care who had the CPU. */
function pushShares(detector: SpeakerChangeDetector, chunks: Float32Array[]): Float64Array {
  const shares = new Float64Array(chunks.length);
  for (let i = 0; i < chunks.length; i++) {
    const start = performance.now();
    detector.push(chunks[i]);
    shares[i] = toShare(performance.now() - start);
  }
  return shares;
}

/** Each figure is the median of several new processes. */
function worstPush(name: string, samples: Float32Array, state: 'cold' | 'warm'): WorstPush {
  const { code } = transformSync(readFileSync('bench/worst-push.ts', 'utf8'), { loader: 'ts' });
  const args = ['--input-type=module', '--eval', code, name, `${WORKLET_RATE}`, `${QUANTUM}`, state];
  const rounds = Array.from({ length: FRESH_PROCESSES }, (): WorstPush =>
    JSON.parse(execFileSync(process.execPath, args, { input: samples, encoding: 'utf8' })),
  );
  const median = (key: keyof WorstPush): number =>
    quantile(
      rounds.map((round) => round[key]),
      0.5,
    );
  return { wall: median('wall'), thread: median('thread'), setUp: median('setUp') };
}

/** Heap bytes that `work` allocates, including those that were collected meanwhile. */
function allocatedBytes(work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  work();
  const grown = getHeapStatistics().used_heap_size - before;
  const { statistics } = profiler.stop();
  return statistics.reduce((sum, { beforeGC, afterGC }) => {
    return sum + beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }, grown);
}

/** Kilobytes for each of many detectors, when they have heard `chunks`. */
function kilobytesEach(method: Method, chunks: Float32Array[], count: number): number {
  const before = liveBytes();
  const detectors = Array.from(
    { length: count },
    () => new SpeakerChangeDetector({ sampleRate: WORKLET_RATE, method }),
  );
  for (const detector of detectors) pushAll(detector, chunks);
  return (liveBytes() - before) / detectors.length / 1000;
}

/** Runs many streams in turn, 20 ms at a time as a server would, each from its own place in the audio. */
function interleave(chunks: Float32Array[], count: number, steps: number): { streams: number; differing: number } {
  const open = (index: number): { events: object[]; step(at: number): void } => {
    const events: object[] = [];
    const detector = new SpeakerChangeDetector({ sampleRate: RATE });
    for (const name of ['change', 'start', 'segment'] as const) detector.on(name, (event) => events.push(event));
    return {
      events,
      step: (at) => (at < steps ? detector.push(chunks[(index * 97 + at) % chunks.length]) : detector.end()),
    };
  };
  const streams = Array.from({ length: count }, (_, index) => open(index));
  const cpu = cpuSeconds(() => {
    for (let at = 0; at <= steps; at++) for (const stream of streams) stream.step(at);
  });
  const differing = streams.filter(({ events }, index) => {
    const alone = open(index);
    for (let at = 0; at <= steps; at++) alone.step(at);
    return !isDeepStrictEqual(alone.events, events);
  });
  return { streams: (count * steps * 0.02) / cpu, differing: differing.length };
}

export default async function live({ long }: Setup): Promise<void> {
  const speech = await loadSpeech();
  const samples = speech.take(long, WORKLET_RATE);
  const chunks = toChunks(samples, QUANTUM);
  const rows = Object.entries(METHODS).map(([name, create]) => {
    const method = create();
    const detector = new SpeakerChangeDetector({ sampleRate: WORKLET_RATE, method }).on('change', () => undefined);
    // Timed from the very first push, since a listener hears those too.
    const shares = pushShares(detector, chunks);
    pushAll(detector, chunks);
    const bytesPerPush = allocatedBytes(() => pushAll(detector, chunks)) / chunks.length;
    const kilobytes = kilobytesEach(method, chunks.slice(0, chunks.length / 3), 20);
    const [median, p99, p999] = [0.5, 0.99, 0.999].map((share) => quantile(shares, share));
    if (create === neural) {
      const lower = { lowerIsBetter: true };
      target({ name: '`push` of 128 samples, 99.9th percentile', value: p999, unit: '%', must: 50, aim: 15, ...lower });
      target({ name: 'memory for each further detector', value: kilobytes, unit: 'kB', must: 250, aim: 150, ...lower });
    }
    return [`\`${name}\``, median, p99, p999, bytesPerPush, kilobytes];
  });
  const headings = ['method', 'median, %', '99 %', '99.9 %', 'bytes allocated a push', 'kB a detector'];
  printTable('One `push` of 128 samples at 48 kHz: wall time as a share of their 2.67 ms', headings, rows);

  // An audio thread has priority over others, so the target leaves out the time for which they held it up.
  const worstRows = Object.keys(METHODS).map((name) => {
    const [cold, warm] = [worstPush(name, samples, 'cold'), worstPush(name, samples, 'warm')];
    const worst = `the worst \`push\` of 128 samples after \`warmUp\`, with \`${name}\``;
    target({ name: worst, value: toShare(warm.thread), unit: '%', must: 100, aim: 50, lowerIsBetter: true });
    return [`\`${name}\``, ...[cold.thread, warm.thread, cold.wall, warm.wall].map(toShare), warm.setUp];
  });
  printTable(
    `The worst such \`push\` in a new process: the median of ${FRESH_PROCESSES}`,
    ['method', 'thread’s time, %', 'after `warmUp`', 'wall time, %', 'after `warmUp`', '`warmUp`, ms'],
    worstRows,
  );

  const count = 1000;
  const { streams, differing } = interleave(toChunks(speech.take(long), 0.02 * RATE), count, Math.min(500, 2 * long));
  printTable(
    `${count} detectors in turn, with the default method, in 20 ms packets at 16 kHz`,
    ['live streams that a core holds', 'detectors whose events differ from a run alone'],
    [[streams, differing]],
  );
  target({ name: 'interleaved detectors that differ', value: differing, unit: '', must: 0, lowerIsBetter: true });
}
