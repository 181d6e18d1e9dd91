import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { declaredSize } from '../../src/node/decoders/containers.js';
import { FfmpegLog } from '../../src/node/decoders/ffmpeg-log.js';
import { openAudio, type ReadOptions } from '../../src/node/index.js';
import * as files from './audio-files.js';

const { errorDb, ffmpeg, inPieces, read, wav } = files;
const scratch = files.scratchFolder();
afterEach(() => vi.unstubAllEnvs());

// A faint warbling tone, which turns loud from 5 to 8 s. That onset tells the time.
const TONE = Float32Array.from(
  { length: 128_000 },
  (_, i) => (i < 80_000 ? 0.03 : 0.4) * Math.sin(i / 5 + 40 * Math.sin(i / 900)),
);
const SOURCE = scratch.write('source.wav', wav([TONE]));
const PICTURE = ['-f', 'lavfi', '-i', 'color=s=32x32:r=25:d=30'];

function make(name: string, ...args: string[]) {
  ffmpeg(...(args.includes('-i') ? [] : ['-i', SOURCE]), ...args, scratch.path(name));
  return readFileSync(scratch.path(name));
}

function lastOnset({ samples, sampleRate }: { samples: Float32Array; sampleRate: number }) {
  let [onset, loudAt] = [NaN, -Infinity];
  samples.forEach((sample, i) => {
    if (Math.abs(sample) < 0.1) return;
    if (i - loudAt > 0.5 * sampleRate) onset = i / sampleRate;
    loudAt = i;
  });
  return onset;
}

/** Reads the bytes as a file and through a pipe, and expects the same of both. */
async function readBothWays(bytes: Buffer, options: ReadOptions = {}) {
  const found = await read(scratch.write('input', bytes), options);
  const piped = await read(inPieces(bytes, [3001]), options);
  expect(piped.warnings.length).toBe(found.warnings.length);
  // From a pipe, ffmpeg cannot always see where the encoder's padding begins.
  expect(Math.abs(piped.samples.length - found.samples.length) / found.sampleRate).toBeLessThan(0.1);
  expect(errorDb(piped.samples, found.samples)).toBeLessThan(-60);
  return found;
}

async function expectOnset(bytes: Buffer, seconds: number, warnings: unknown[] = [], options: ReadOptions = {}) {
  const found = await readBothWays(bytes, options);
  expect(Math.abs(lastOnset(found) - seconds), `${lastOnset(found)}`).toBeLessThan(0.15);
  expect(found.warnings).toEqual(warnings);
}

const without = (bytes: Buffer, from: number, to: number) =>
  Buffer.concat([bytes.subarray(0, from * bytes.length), bytes.subarray(to * bytes.length)]);

describe.skipIf(!files.hasFfmpeg)('times are those that a player shows', () => {
  it.each(['opus', 'ogg', 'webm', 'mka', 'ts', 'flv -ar 22050', 'mpg', 'nut'])('across a gap in %s', async (format) => {
    const [extension, ...options] = format.split(' ');
    await expectOnset(make(`gap.${extension}`, '-af', "asetpts='PTS+gte(T,3.5)*25/TB'", ...options), 30);
  });

  it.each([
    ['mts', 3],
    ['ts', 20],
    ['mpg', 3],
    ['mp4', 3],
    ['mkv', 20],
    ['flv', 3],
  ])('when the audio of %s starts %d s late', async (extension, late) => {
    const inputs = [...PICTURE, '-itsoffset', `${late}`, '-i', SOURCE];
    await expectOnset(make(`late.${extension}`, ...inputs, '-ar', '44100'), 5 + late);
  });

  it.each(['mp3', 'ogg', 'opus', 'aac', 'ts', 'mp2', 'wav'])('when the rate changes in mid-%s', async (extension) => {
    const parts = ['16000', '48000'].map((rate) => make(`${rate}.${extension}`, '-ar', rate));
    const found = await readBothWays(Buffer.concat(parts));
    expect(Math.abs(lastOnset(found) - 13), `${lastOnset(found)}`).toBeLessThan(0.2);
  });

  it.each(['opus', 'ogg', 'flac'])('after bytes of %s are lost', async (extension) => {
    const bytes = without(make(`hole.${extension}`), 0.36, 0.42);
    for (const input of [scratch.write('hole', bytes), inPieces(bytes, [3001])]) {
      const found = await read(input);
      expect(lastOnset(found)).toBeCloseTo(5, 1);
      expect(found.warnings).toEqual([expect.stringMatching(/damaged at [0-3]\.\d s/)]);
    }
  });

  it.each(['ts', 'mka -cluster_time_limit 500'])('after bytes of %s are lost, through ffmpeg', async (format) => {
    const [extension, ...options] = format.split(' ');
    const { warnings, ...found } = await read(
      scratch.write('hole', without(make(`hole.${extension}`, ...options), 0.35, 0.45)),
    );
    expect([lastOnset(found), warnings.length]).toEqual([expect.closeTo(5, 0.6), 1]);
  });

  it.each(['opus', 'ogg'])('after whole pages of %s are lost, and in a broadcast joined late', async (extension) => {
    const pages = make(`pages.${extension}`)
      .toString('latin1')
      .split(/(?=OggS\0)/);
    const skipping = (...lost: number[]) => Buffer.from(pages.filter((_, i) => !lost.includes(i)).join(''), 'latin1');
    await expectOnset(skipping(3, 4), 5, [expect.stringContaining('damaged')]);
    await expectOnset(skipping(5), 5, [expect.stringContaining('damaged')]);
    await expectOnset(skipping(2, 3), 3);
  });

  it.each(['mp3', 'aac', 'mp2', 'ac3'])(
    'or else lost frames of %s are an error that tells where',
    async (extension) => {
      const audio = await openAudio(without(make(`hole.${extension}`), 0.251, 0.45), { onWarning: () => undefined });
      const error = await (async () => {
        for await (const chunk of audio) expect(chunk.length).toBeGreaterThan(0);
      })().catch((error) => error);
      expect(error).toMatchObject({ time: expect.closeTo(2, 0), message: expect.stringMatching(/damaged.*ffmpeg -i/) });
      expect(audio.seconds).toBeGreaterThan(error.time - 0.2);
    },
  );

  it('when the clock does not start at 0, or a broadcast switches to another', async () => {
    await expectOnset(make('offset.mka', '-output_ts_offset', '30', '-c:a', 'flac'), 5);
    const joined = Buffer.concat([make('first.ts'), make('second.ts', '-output_ts_offset', '20000')]);
    expect(lastOnset(await read(joined))).toBeCloseTo(13, 0);
  });

  it('and a jump of hours is refused, not filled', async () => {
    const bytes = make('far.mka', '-af', "asetpts='PTS+gte(T,2)*1e6/TB'");
    await expect(read(bytes)).rejects.toThrow(/damaged at 2\.\d s: its time stamps jump/);
  });
});

describe
  .skipIf(!files.hasFfmpeg)
  .each([
    ...['caf', 'aiff', 'w64', 'au', 'wma', 'wv', 'tta', 'mka', 'webm', 'avi', 'mp3', 'opus', 'ogg', 'flac'],
    ...['m4a -movflags faststart', 'wav -c:a adpcm_ms', 'wav -c:a libgsm_ms -ar 8000', 'flv -ar 22050'],
  ])('%s', (format) => {
  const [extension, ...options] = format.split(' ');

  it('is read through a pipe as from a file, and is warned of only if cut short', async () => {
    const bytes = make(`whole.${extension}`, ...options);
    expect((await readBothWays(bytes)).warnings).toEqual([]);
    const cut = bytes.subarray(0, 4 * Math.round(0.2 * bytes.length));
    for (const input of [cut, scratch.write('cut', cut)]) {
      expect((await read(input)).warnings).toEqual([expect.stringContaining('cut short')]);
    }
  });
});

describe.skipIf(!files.hasFfmpeg)('through ffmpeg', () => {
  it.each(['mp4', 'mkv', 'avi', 'flv', 'wmv'])(
    'a video in %s is warned of if it is cut short, not if its audio ends first',
    async (extension) => {
      const bytes = make(`video.${extension}`, ...PICTURE, '-i', SOURCE, '-ar', '44100', '-movflags', 'faststart');
      expect((await read(bytes)).warnings).toEqual([]);
      expect((await read(bytes.subarray(0, bytes.length / 2))).warnings).toEqual([
        expect.stringContaining('cut short'),
      ]);
    },
  );

  it('MP3 cut between two frames is cut short', async () => {
    const bytes = make('frames.mp3', '-b:a', '32k');
    const { warnings } = await read(bytes.subarray(0, bytes.length - 40 * 144));
    expect(warnings).toEqual([expect.stringMatching(/cut short: 1\.4 s/)]);
  });

  it.each(['m4a', 'mov', 'caf -c:a alac'])('%s, whose index comes last, leaves no file behind', async (format) => {
    const [extension, ...options] = format.split(' ');
    const bytes = make(`index.${extension}`, ...options);
    mkdirSync(scratch.path(extension));
    vi.stubEnv('TMPDIR', scratch.path(extension));
    await expectOnset(bytes, 5);
    expect(readdirSync(scratch.path(extension))).toEqual([]);
  });

  it.each(['au', 'caf', 'webm', 'avi'])('%s that was written to a pipe is whole', async (format) => {
    expect((await read(ffmpeg('-i', SOURCE, '-f', format, '-'))).warnings).toEqual([]);
  });

  it.each(['mkv', 'mp4'])('the default track of %s is read, unless another is asked for', async (extension) => {
    const tracks = ['-filter_complex', '[0]asplit[a][b];[a]adelay=2000[c]', '-map', '[c]', '-map', '[b]'];
    const bytes = make(`tracks.${extension}`, ...tracks, '-disposition:0', '0', '-disposition:1', 'default');
    await expectOnset(bytes, 5);
    await expectOnset(bytes, 7, [], { track: 1 });
    await expect(read(bytes, { track: 3 })).rejects.toThrow('there is no audio track 3; it has 2');
  });

  it('a track of Ogg can be chosen', async () => {
    const bytes = make(
      'tracks.ogg',
      '-filter_complex',
      '[0]asplit[a][b];[b]adelay=2000[c]',
      '-map',
      '[a]',
      '-map',
      '[c]',
    );
    await expectOnset(bytes, 7, [], { track: 2 });
    await expectOnset(bytes, 5);
  });

  it.skipIf(spawnSync('flac', ['--version']).status !== 0).each([
    [8, 4096],
    [12, 4096],
    [16, 16],
    [16, 65_535],
    [16, 1000],
    [20, 4096],
    [24, 192],
    [32, 4096],
    [24, 32_768],
  ])('FLAC of %d bits in blocks of %d is exact', async (bits, size) => {
    const values = Array.from(TONE, (sample) => Math.round(sample * 2 ** (bits - 1)) + 0);
    const bytesEach = Math.ceil(bits / 8);
    const data = values.map((value) => value * 2 ** (8 * bytesEach - bits) + (bits === 8 ? 128 : 0));
    // An extensible header is the only way to tell the encoder of 12 or 20 bits.
    const plain = files.formatChunk({ tag: 0xfffe, bits: 8 * bytesEach }).subarray(8);
    const extra = [files.integers(2, [22, bits, 4, 0]), Buffer.from('0100000000001000800000aa00389b71', 'hex')];
    const chunks = [
      files.chunk('fmt ', Buffer.concat([plain, ...extra])),
      files.chunk('data', files.integers(bytesEach, data)),
    ];
    const bytes = execFileSync('flac', [
      '-s',
      '--lax',
      '-b',
      `${size}`,
      '-c',
      scratch.write('deep.wav', files.riff(chunks)),
    ]);
    const { samples, warnings } = await readBothWays(bytes);
    expect([samples.length, warnings]).toEqual([TONE.length, []]);
    expect(
      errorDb(
        samples,
        Float32Array.from(values, (value) => value / 2 ** (bits - 1)),
      ),
    ).toBe(-Infinity);
  });
});

/** Mono 16-bit FLAC in which the blocks have these sizes in turn. No common encoder writes it. */
function variableFlac(values: number[], sizes: number[]) {
  const crc = (bytes: Buffer, bits: number, polynomial: number) =>
    bytes.reduce((sum, byte) => {
      sum ^= byte << (bits - 8);
      for (let bit = 0; bit < 8; bit++) sum = ((sum << 1) ^ (sum >> (bits - 1) ? polynomial : 0)) & (2 ** bits - 1);
      return sum;
    }, 0);
  const bigEndian = (size: number, ...numbers: number[]) => files.integers(size, numbers, true);
  const info = [
    bigEndian(2, Math.min(...sizes), Math.max(...sizes), 0, 0, 0),
    bigEndian(4, 0x03e8_00f0, values.length, 0, 0, 0, 0),
  ];
  const parts = [Buffer.from('fLaC\x80\0\0\x22', 'latin1'), ...info];
  for (let at = 0, i = 0; at < values.length; i++) {
    const block = values.slice(at, at + sizes[i % sizes.length]);
    // The number of the first sample is coded as UTF-8 codes a character.
    const head = Buffer.concat([
      Buffer.of(0xff, 0xf9, 0x75, 0x08),
      Buffer.from(String.fromCodePoint(at)),
      bigEndian(2, block.length - 1),
    ]);
    const frame = Buffer.concat([head, Buffer.of(crc(head, 8, 0x07), 0x02), files.integers(2, block, true)]);
    parts.push(frame, bigEndian(2, crc(frame, 16, 0x8005)));
    at += block.length;
  }
  return Buffer.concat(parts);
}

it.each([[[16, 4096, 300]], [[30_000, 192]]])('FLAC whose blocks vary as %j is exact', async (sizes) => {
  const values = Array.from(TONE.subarray(78_000), (sample) => Math.round(32_768 * sample) + 0);
  const { samples, warnings } = await readBothWays(variableFlac(values, sizes));
  expect([samples.length, warnings]).toEqual([values.length, []]);
  expect(
    errorDb(
      samples,
      Float32Array.from(values, (value) => value / 32_768),
    ),
  ).toBe(-Infinity);
});

it('any header declares a size that is a number, or none', async () => {
  const magic = fc.constantFrom('RIFF', 'FORM', 'riff', '.snd', 'caff', '0&\xb2u', 'Creative Voice File');
  await fc.assert(
    fc.property(magic, fc.uint8Array({ maxLength: 100, size: 'max' }), (start, rest) => {
      expect(declaredSize(Buffer.concat([Buffer.from(start, 'latin1'), rest]))).toBeGreaterThanOrEqual(0);
    }),
    { numRuns: 1000 },
  );
});

it("ffmpeg's log gives the jumps in time, however it is cut", () => {
  const report = (stamp: number, place: number) => `[Eval @ 0x1] [info] ${place}.0\n[Eval @ 0x1] [info] ${stamp}.0\n`;
  const text = `[info]   Duration: 00:01:00.50, start: 10.000000, bitrate: 1\n${[12, 13, 20, 21, 90, 23, 5, 6].map(report).join('')}`;
  const log = new FfmpegLog();
  for (const character of text) log.push(character);
  expect(log.duration).toBe(50.5);
  expect(log.jumps).toEqual([
    { seconds: 0, offset: 2 },
    { seconds: 2, offset: 8 },
  ]);
});

it("ffmpeg's log gives finite jumps in order, whatever numbers it holds", async () => {
  const stamp = fc.oneof(
    fc.double({ min: -1e6, max: 1e6, noNaN: true }).map((x) => x.toFixed(6)),
    fc.constant('nan'),
  );
  const property = fc.property(fc.array(fc.tuple(fc.nat(3), stamp)), (reports) => {
    const log = new FfmpegLog();
    let place = 0;
    for (const [step, time] of reports) {
      place = step && place + step;
      log.push(`[Eval @ 0x1] [info] ${place}\n[Eval @ 0x1] [info] ${time}\n`);
    }
    const places = log.jumps.map(({ seconds }) => seconds);
    expect(places).toEqual([...places].sort((a, b) => a - b));
    expect(log.jumps.every(({ seconds, offset }) => Number.isFinite(seconds + offset))).toBe(true);
  });
  await fc.assert(property);
});
