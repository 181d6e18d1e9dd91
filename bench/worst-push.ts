// Prints the longest `push` of a new process as JSON. sections/live.ts runs it, with 32-bit samples on standard input.
// Arguments: METHOD SAMPLE_RATE CHUNK_LENGTH cold|warm
import { existsSync, readFileSync } from 'node:fs';
import * as library from 'speaker-change';

/** In milliseconds. */
export interface WorstPush {
  /** The longest push by the clock, and by the time for which its thread ran. */
  wall: number;
  thread: number;
  /** The thread's time before the first push. */
  setUp: number;
}

const SCHEDULER_STATISTICS = '/proc/thread-self/schedstat';
const hasStatistics = existsSync(SCHEDULER_STATISTICS);
/** Quicker pushes only copy samples, and are not worth a look at the thread's clock. */
const BUSY_MS = 0.02;

/** Milliseconds for which this thread has run. Only Linux tells, so elsewhere it is the wall clock. */
function threadNow(): number {
  if (!hasStatistics) return performance.now();
  // This brings the statistics up to date.
  process.cpuUsage();
  return parseInt(readFileSync(SCHEDULER_STATISTICS, 'latin1')) / 1e6;
}

const [name, rate, length, state] = process.argv.slice(1);
const bytes = readFileSync(0);
const samples = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
const chunk = new Float32Array(Number(length));
const create = (): library.SpeakerChangeDetector =>
  new library.SpeakerChangeDetector({ sampleRate: Number(rate), method: library[name as 'bic']() });

const began = threadNow();
if (state === 'warm') library.warmUp(create);
const detector = create().on('change', () => undefined);
let last = threadNow();
const worst: WorstPush = { wall: 0, thread: 0, setUp: last - began };

function timePush(at: number): void {
  for (let i = 0; i < chunk.length; i++) chunk[i] = samples[at + i];
  const start = performance.now();
  detector.push(chunk);
  const wall = performance.now() - start;
  if (wall < BUSY_MS) return;
  const now = threadNow();
  worst.wall = Math.max(worst.wall, wall);
  // The thread's time includes the quick pushes since the last look, so each figure is an upper bound.
  worst.thread = Math.max(worst.thread, Math.min(wall, now - last));
  last = now;
}

for (let at = 0; at + chunk.length <= samples.length; at += chunk.length) timePush(at);
console.log(JSON.stringify(worst));
