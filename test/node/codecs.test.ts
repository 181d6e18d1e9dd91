import { copyFileSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { AudioFileError, openAudio } from '../../src/node/index.js';
import * as files from './audio-files.js';

const { errorDb, ffmpeg, inPieces, read, SAMPLE, toFloats } = files;
const scratch = files.scratchFolder();
const SECONDS = 8;
const ID3V1 = Buffer.from('TAG'.padEnd(128, 'x'));
const ID3V2 = Buffer.concat([Buffer.from('ID3\x04\0\0\0\x08\0\0'), Buffer.alloc(8 << 14, Buffer.of(255, 251, 144, 0))]);

const made = new Map<string, string>();
function encoded(extension: string, ...options: string[]) {
  const key = [extension, ...options].join();
  if (!made.has(key)) {
    made.set(key, scratch.path(`${made.size}.${extension}`));
    ffmpeg('-i', SAMPLE, '-t', `${SECONDS}`, '-bitexact', ...options, made.get(key) as string);
  }
  return made.get(key) as string;
}
const bytesOf = (extension: string, ...options: string[]) => readFileSync(encoded(extension, ...options));
const withoutFfmpeg = () => vi.stubEnv('PATH', scratch.folder);
afterEach(() => vi.unstubAllEnvs());

it('reads the sample with nothing else installed', async () => {
  withoutFfmpeg();
  const { samples, sampleRate, warnings } = await read(SAMPLE);
  expect([samples.length, sampleRate, warnings]).toEqual([572_611, 16_000, []]);
});

it('says that another format needs ffmpeg', async () => {
  withoutFfmpeg();
  const path = scratch.write('talk.m4a', '\0\0\0\x18ftypM4A \0\0\0\0');
  await expect(read(path)).rejects.toThrow(/needs ffmpeg, which is not on the PATH/);
  await expect(read(readFileSync(path))).rejects.toThrow(/needs ffmpeg, which is not on the PATH/);
});

describe.skipIf(!files.hasFfmpeg)('built-in decoders', () => {
  it.each([
    ['flac', [], -Infinity],
    ['flac', ['-ar', '96000', '-ac', '2', '-sample_fmt', 's32'], -Infinity],
    ['flac', ['-frame_size', '256'], -Infinity],
    ['mp3', [], -60],
    ['mp3', ['-ar', '44100', '-ac', '2', '-q:a', '4'], -60],
    ['mp3', ['-ar', '8000', '-write_xing', '0'], -60],
    ['ogg', [], -60],
    ['ogg', ['-ar', '44100', '-ac', '2', '-metadata', `comment=${'x'.repeat(100_000)}`], -60],
    ['opus', ['-ar', '48000', '-ac', '2'], -40],
    ['opus', [], -12],
  ])('decode %s (case %#) as ffmpeg does, whatever the name', async (extension, options, limitDb) => {
    const path = scratch.path('misnamed.wav');
    copyFileSync(encoded(extension, ...options), path);
    withoutFfmpeg();
    const { samples, sampleRate, warnings } = await read(path, { channel: 1 });
    vi.unstubAllEnvs();
    const expected = toFloats(
      ffmpeg('-i', path, '-af', 'aformat=flt,pan=mono|c0=c0', '-ar', `${sampleRate}`, '-f', 'f32le', '-'),
    );
    expect(Math.abs(samples.length - expected.length) / sampleRate).toBeLessThan(0.02);
    expect(errorDb(samples, expected)).toBeLessThanOrEqual(limitDb);
    expect(warnings).toEqual([]);
  });

  describe.each(['flac', 'mp3', 'ogg', 'opus'])('%s', (extension) => {
    const sameAsClean = async (input: Parameters<typeof read>[0]) => {
      const [clean, found] = [await read(bytesOf(extension)), await read(input)];
      expect([found.samples.length, found.warnings]).toEqual([clean.samples.length, []]);
      expect(errorDb(found.samples, clean.samples)).toBe(-Infinity);
    };

    it('gives the same samples however the bytes arrive', async () => {
      for (const sizes of [[1, 2, 3, 40], [145], [4096, 17]]) await sameAsClean(inPieces(bytesOf(extension), sizes));
    });

    it('passes over tags at both ends', async () => {
      await sameAsClean(Buffer.concat([ID3V2, bytesOf(extension), ID3V1]));
    });

    it('reads what there is of a file cut short, and says so', async () => {
      const bytes = bytesOf(extension);
      const { samples, sampleRate, warnings } = await read(bytes.subarray(0, Math.round(0.6 * bytes.length) | 1));
      expect(samples.length / sampleRate).toBeGreaterThan(0.35 * SECONDS);
      expect(errorDb(samples, (await read(bytes)).samples)).toBe(-Infinity);
      expect(warnings).toEqual([expect.stringContaining('cut short')]);
    });

    it('tells of an end that a download left as zeros', async () => {
      const bytes = bytesOf(extension);
      const result = await read(bytes.fill(0, bytes.length >> 1)).catch((error) => ({ warnings: [error.message] }));
      expect(result.warnings.join()).toContain('damaged');
    });

    it('names the time of damage, and never shifts what follows', async () => {
      const bytes = bytesOf(extension);
      bytes.fill(0, Math.round(0.4 * bytes.length), Math.round(0.5 * bytes.length));
      const result = await read(bytes).catch((error) => error);
      expect(result.message ?? result.warnings.join()).toMatch(/damaged at [123]\.\d s/);
      if (extension !== 'mp3') expect(result.samples.length / result.sampleRate).toBeCloseTo(SECONDS, 1);
    });

    it('never loses audio in silence, wherever bytes are overwritten', async () => {
      const clean = await read(bytesOf(extension, '-t', '2'));
      const place = fc.noBias(fc.integer({ min: 20, max: 999 }));
      const property = fc.property(
        place,
        fc.uint8Array({ minLength: 1, maxLength: 300, size: 'max' }),
        async (at, junk) => {
          const bytes = bytesOf(extension, '-t', '2');
          Buffer.from(junk).copy(bytes, Math.floor((at / 1000) * bytes.length));
          const result = await read(bytes).catch((error) => error);
          if (result instanceof Error) expect(result).toBeInstanceOf(AudioFileError);
          else if (result.warnings.length === 0)
            expect(Math.abs(result.samples.length - clean.samples.length)).toBeLessThan(2400);
        },
      );
      await fc.assert(property, { numRuns: 40 });
    });
  });

  it('refuses FLAC files that follow one another, and reads one that ends in padding', async () => {
    await expect(read(Buffer.concat([bytesOf('flac'), bytesOf('flac')]))).rejects.toThrow('joined end to end');
    const { samples } = await read(Buffer.concat([bytesOf('flac'), Buffer.alloc(100_000)]));
    expect(samples.length).toBe(SECONDS * 16_000);
  });

  it.each(['mp3', 'ogg', 'opus'])('reads %s files that follow one another', async (extension) => {
    const { samples, sampleRate } = await read(Buffer.concat([bytesOf(extension), bytesOf(extension)]));
    expect(Math.abs(samples.length / sampleRate - 2 * SECONDS)).toBeLessThan(0.2);
  });

  it.each(['ogg', 'opus'])('numbers the surround channels of %s as WAV does', async (extension) => {
    const centreOnly = encoded(extension, '-t', '2', '-af', 'pan=5.1|FC=c0');
    const { samples } = await read(centreOnly, { channel: 3 });
    expect(errorDb(samples, (await read(SAMPLE)).samples)).toBeLessThan(-10);
  });

  it('gives no samples for FLAC that holds none', async () => {
    expect((await read(encoded('flac', '-t', '0'))).samples).toHaveLength(0);
  });

  it('reads an MP3 broadcast that starts in mid-frame', async () => {
    const { samples, sampleRate } = await read(bytesOf('mp3').subarray(1001));
    expect(samples.length / sampleRate).toBeGreaterThan(SECONDS - 0.5);
  });

  it.each(['flac', 'ogg'])('gives long silence in %s in small chunks', async (extension) => {
    const path = scratch.path(`silence.${extension}`);
    ffmpeg('-f', 'lavfi', '-i', 'anullsrc=r=8000:cl=mono', '-t', '300', '-page_duration', '1000000000', path);
    let longest = 0;
    const audio = await openAudio(path);
    for await (const { length } of audio) longest = Math.max(longest, length);
    expect(audio.seconds).toBeCloseTo(300, 1);
    expect(longest).toBeLessThan(150_000);
  });
});

describe.skipIf(!files.hasFfmpeg)('through ffmpeg', () => {
  it.each([['m4a'], ['webm'], ['oga'], ['mov', '-c:a', 'libmp3lame'], ['wav', '-c:a', 'adpcm_ima_wav']])(
    'reads %s',
    async (extension, ...options) => {
      const { samples, sampleRate, warnings } = await read(encoded(extension, ...options));
      expect(Math.abs(samples.length / sampleRate - SECONDS)).toBeLessThan(0.15);
      expect(warnings).toEqual([]);
    },
  );

  it('reads a stream', async () => {
    const { samples } = await read(inPieces(bytesOf('webm'), [5000]));
    expect(errorDb(samples, (await read(encoded('webm'))).samples)).toBe(-Infinity);
  });

  it.each(['-y.m4a', 'concat:a|b.m4a', 'pipe:0', "it's %d; a name.m4a"])('takes %s for a file name', async (name) => {
    copyFileSync(encoded('m4a'), scratch.path(name));
    const before = process.cwd();
    process.chdir(scratch.folder);
    const { samples } = await read(name).finally(() => process.chdir(before));
    expect(samples.length).toBe((await read(encoded('m4a'))).samples.length);
  });

  it("keeps a video's times when its sound starts late", async () => {
    const path = scratch.path('late.mkv');
    const picture = ['-f', 'lavfi', '-i', 'color=s=16x16:r=2:d=5'];
    ffmpeg(...picture, '-itsoffset', '2', '-t', '3', '-i', SAMPLE, '-c:v', 'rawvideo', '-c:a', 'flac', path);
    const { samples } = await read(path);
    expect(errorDb(samples.subarray(32_000), (await read(SAMPLE)).samples)).toBe(-Infinity);
  });

  it('says when a file is not audio, or has none', async () => {
    await expect(read(scratch.write('notes.wav', 'not audio at all'))).rejects.toThrow(/cannot read it as audio/);
    ffmpeg('-f', 'lavfi', '-i', 'color=s=16x16:r=2:d=1', scratch.path('mute.mp4'));
    await expect(read(scratch.path('mute.mp4'))).rejects.toThrow(/no audio track/);
  });
});
