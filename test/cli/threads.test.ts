import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createStretchEncoder, encodeInStretches, type Stretch } from '../../src/cli/stretches.js';
import { createEncoderFeed } from '../../src/detector/halves.js';
import { FRAME_SIZE } from '../../src/neural/frame.js';
import { readAudio } from '../../src/node/index.js';
import { resample } from '../../src/signal/resampler.js';
import { joinChunks } from '../../src/signal/samples.js';
import { ffmpeg, hasFfmpeg, SAMPLE, scratchFolder } from '../node/audio-files.js';
import { buildCommand } from './command.js';

const { folder, path, write } = scratchFolder();
const { run, main } = buildCommand(folder);

it.each([8000, 11_025, 16_000, 44_100, 48_000, 47_999, 192_000])(
  'two encoders that share out the stretches give the frames of one, at %i Hz',
  async (sampleRate) => {
    const sample = await readAudio(SAMPLE);
    const once = resample(sample.samples, { inputRate: sample.sampleRate, outputRate: sampleRate });
    const chunks: Float32Array[] = Array(Math.ceil(4e6 / once.length)).fill(once);
    const [frames, heardAt]: [Float32Array[], number[]] = [[], []];
    const feed = createEncoderFeed(
      sampleRate,
      (frame, heard) => void (frames.push(frame.slice()), heardAt.push(heard)),
    );
    for (const chunk of chunks) feed.push(chunk);
    feed.end();

    const encoders = [createStretchEncoder(), createStretchEncoder()];
    let count = 0;
    const encode = async (stretch: Stretch) => encoders[++count % 3 === 0 ? 1 : 0](stretch);
    async function* failingAtEnd() {
      yield* chunks;
      throw new Error('damage');
    }
    const [sharedFrames, sharedHeardAt]: [Float32Array[], number[]] = [[], []];
    const reading = async () => {
      for await (const stretch of encodeInStretches(failingAtEnd(), sampleRate, encode)) {
        sharedFrames.push(stretch.frames.slice(0, FRAME_SIZE * stretch.heardAt.length));
        sharedHeardAt.push(...stretch.heardAt);
      }
    };
    await expect(reading()).rejects.toThrow('damage');
    expect(count).toBeGreaterThan(3);
    expect(sharedHeardAt).toEqual(heardAt);
    const expected = joinChunks(frames);
    expect(joinChunks(sharedFrames).findIndex((value, i) => value !== expected[i])).toBe(-1);
  },
);

describe.skipIf(!hasFfmpeg)('one long file gives the same on two threads as on one', () => {
  /** About ten minutes. */
  function long(extension: string, ...options: string[]) {
    ffmpeg('-i', SAMPLE, ...options, path(`once.${extension}`));
    ffmpeg('-stream_loop', '16', '-i', path(`once.${extension}`), '-c', 'copy', path(`long.${extension}`));
    return path(`long.${extension}`);
  }
  function compare(...args: string[]) {
    const [one, two] = ['1', '2'].map((jobs) => {
      const { status, stdout, stderr } = run([...args, '--jobs', jobs], { maxBuffer: 1 << 26 });
      return { status, stdout, stderr };
    });
    expect(two).toEqual(one);
    return one;
  }

  it('in stereo Opus', () => {
    const { stdout } = compare(long('opus', '-ar', '48000', '-ac', '2'), '--format', 'json');
    expect(JSON.parse(stdout).changes.length).toBeGreaterThan(50);
  });

  it('in Opus that is not cut into stretches', () => {
    expect(compare(long('opus', '-t', '3')).status).toBe(0);
  });

  it('in a picture, and in a resumed stream with its voices', () => {
    const file = long('wav');
    expect(compare(file, '--format', 'svg').status).toBe(0);
    // Profiles that differed from those of the first run would be refused.
    expect(compare(file, '--format', 'json', '--save-voices', 'voices').status).toBe(0);
    expect(compare(file, '--format', 'json', '--latency', '1', '--voice', 'voices', '--start-time', '7.3').status).toBe(
      0,
    );
  });

  it.each(['throw new Error()', 'export const ready = () => {}'])('if the worker is only "%s"', (source) => {
    const worker = join(dirname(main), 'worker.js');
    const original = readFileSync(worker);
    onTestFinished(() => writeFileSync(worker, original));
    writeFileSync(worker, source);
    expect(compare(long('wav')).status).toBe(0);
  });

  it('up to damage', () => {
    const bytes = readFileSync(long('mp3', '-ar', '44100', '-ac', '2'));
    const { status, stdout, stderr } = compare(write('damaged.mp3', bytes.fill(0, 8e6, 8.1e6)), '--format', 'json');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/damaged at 500\.0 s/)]);
    expect(JSON.parse(stdout).segments.at(-1).end).toBeGreaterThan(495);
  });
});
