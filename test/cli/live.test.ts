import { once } from 'node:events';
import { expect, it } from 'vitest';
import { detectSpeakerChanges, formatDetection, neural } from '../../src/index.js';
import { read, SAMPLE, scratchFolder, wav } from '../node/audio-files.js';
import { buildCommand } from './command.js';

const { run, start } = buildCommand(scratchFolder().folder);
const { samples: whole, sampleRate } = await read(SAMPLE);
const samples = whole.subarray(0, 11 * sampleRate);
const detection = detectSpeakerChanges(samples, { sampleRate, method: neural() });
const pcm = wav([samples]).subarray(44);
const RAW = ['-', '--raw', 's16le', '--rate', '16000', '--format', 'json'];

function eventsOf(stdout: string, wanted: string) {
  const events = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return events.flatMap(({ type, ...event }) => (type === wanted ? [event] : []));
}

function startLive() {
  const child = start(RAW);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) child[name].on('data', (bytes) => (output[name] += bytes));
  child.stdin.on('error', () => undefined).write(pcm);
  const changed = async () => {
    while (!output.stdout.includes('"change"')) await once(child.stdout, 'data');
  };
  return { child, output, changed, closed: once(child, 'close') };
}

it.each([
  ['WAV', ['-', '-f', 'json'], wav([samples])],
  ['floats', ['-', '-f', 'json', '--raw', 'f32le', '--rate', '16000'], Buffer.from(samples.slice().buffer)],
])("gives the events of the class's default method for %s", (_, args, input) => {
  const { stdout, status } = run(args, { input });
  expect({
    changes: eventsOf(stdout, 'change'),
    segments: eventsOf(stdout, 'segment'),
    overlaps: eventsOf(stdout, 'overlap'),
  }).toEqual(detection);
  expect([status, detection.changes.length > 0]).toEqual([0, true]);
});

it.each(['rttm', 'vtt'] as const)('writes %s as it would for a file', (format) => {
  const { stdout } = run(['-', '-f', format], { input: wav([samples]) });
  expect(stdout).toBe(formatDetection(detection, format, { recording: 'stdin' }));
});

it.skipIf(process.platform === 'win32')('prints while the pipe is open, and flushes on Ctrl-C', async () => {
  const { child, output, changed, closed } = startLive();
  await changed();
  child.kill('SIGINT');
  expect([(await closed)[0], output.stderr]).toEqual([130, '']);
  expect(eventsOf(output.stdout, 'segment').at(-1).speaker).toBe(detection.changes[0].speaker);
});

it('ends quietly when its reader goes away', async () => {
  const { child, output, changed, closed } = startLive();
  await changed();
  child.stdout.destroy();
  child.stdin.write(pcm);
  expect([(await closed)[0], output.stderr]).toEqual([0, '']);
});

it('says what samples without a header need', () => {
  const { status, stderr } = run(['-'], { input: pcm.subarray(0, 4000) });
  expect([status, stderr]).toEqual([1, expect.stringContaining('need --raw and --rate')]);
});

it('fails at once on a bad header, though the pipe stays open', async () => {
  const child = start(['-']);
  child.stdin.write(wav([samples.subarray(0, 100)], 100));
  expect((await once(child, 'close'))[0]).toBe(1);
});
