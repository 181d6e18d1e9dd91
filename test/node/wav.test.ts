import * as fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { AudioFileError, openAudio } from '../../src/node/index.js';
import * as files from './audio-files.js';

const { chunk, ffmpeg, formatChunk, inPieces, integers, read, riff, toFloats, wav } = files;
const scratch = files.scratchFolder();

const VALUES = Array.from({ length: 5001 }, (_, i) => Math.round(30_000 * Math.sin(i / 7)) + 0);
const EXPECTED = Float32Array.from(VALUES, (value) => value / 32_768 + 0);
const PCM = integers(2, VALUES);
const [FORMAT, DATA] = [formatChunk(), chunk('data', PCM)];
const TAGS = chunk('LIST', Buffer.concat([Buffer.from('INFO'), chunk('INAM', Buffer.alloc(5000, 'x'))]));
const ds64 = (riffBytes: number, dataBytes: number) =>
  chunk('ds64', integers(4, [riffBytes, 0, dataBytes, 0, 0, 0, 0]));
const sized = (size: number) => chunk('data', PCM, { size });
const scaled = (by: number) => VALUES.map((value) => value * by);

const FORMS = {
  plain: riff([FORMAT, DATA]),
  'odd and unknown chunks': riff([chunk('junk', Buffer.alloc(3)), FORMAT, chunk('bext', Buffer.alloc(601)), DATA]),
  'an odd chunk without padding': riff([FORMAT, chunk('note', Buffer.from('abc'), { pad: false }), DATA]),
  'an odd chunk padded with a letter': riff([FORMAT, chunk('note', Buffer.from('abcd'), { size: 3 }), DATA]),
  'tags after the samples': riff([FORMAT, DATA, TAGS]),
  'tags after the RIFF chunk': Buffer.concat([riff([FORMAT, DATA]), TAGS]),
  'an ID3 tag in front': Buffer.concat([Buffer.from('ID3\x03\0\0\0\0\0\x05hello'), riff([FORMAT, DATA])]),
  'a data size of 0': riff([FORMAT, sized(0)], { size: 0 }),
  'a data size of 0xFFFFFFFF': riff([FORMAT, sized(0xffffffff)], { size: 0xffffffff }),
  "sox's placeholder size": riff([FORMAT, sized(0x7ffff000)], { size: 0x7ffff024 }),
  'no data size, and tags at the end': riff([FORMAT, sized(0xffffffff), TAGS]),
  RF64: riff([ds64(1e6, PCM.length), FORMAT, sized(0xffffffff), chunk('abcd', PCM)], { id: 'RF64', size: 0xffffffff }),
  'RF64 from a pipe': riff([ds64(0, 0), FORMAT, sized(0xffffffff)], { id: 'RF64', size: 0xffffffff }),
  RIFX: riff([formatChunk({ bigEndian: true }), chunk('data', integers(2, VALUES, true), { bigEndian: true })], {
    id: 'RIFX',
  }),
  '20 bits in 3 bytes': riff([formatChunk({ bits: 20 }), chunk('data', integers(3, scaled(256)))]),
  '24 bits in 4 bytes': riff([formatChunk({ bits: 24, frame: 4 }), chunk('data', integers(4, scaled(65_536)))]),
};

describe('WAV', () => {
  it.each(Object.entries(FORMS))('reads %s exactly', async (_, bytes) => {
    expect(await read(bytes)).toEqual({ samples: EXPECTED, sampleRate: 16_000, warnings: [] });
  });

  it.skipIf(!files.hasFfmpeg).each(['u8', 's16le', 's24le', 's32le', 'f32le', 'f64le', 'mulaw', 'alaw'])(
    'decodes a channel of %s as ffmpeg does',
    async (codec) => {
      const path = scratch.path(`${codec}.wav`);
      const source = 'aevalsrc=sin(900*t)|0.3*sin(2000*t)|0.9*sin(5000*t):d=0.1:s=44100';
      ffmpeg(
        '-f',
        'lavfi',
        '-i',
        source,
        '-c:a',
        `pcm_${codec}`,
        '-rf64',
        codec === 's24le' ? 'always' : 'never',
        path,
      );
      const expected = toFloats(ffmpeg('-i', path, '-af', 'pan=mono|c0=c1', '-f', 'f32le', '-'));
      const { samples, sampleRate } = await read(path, { channel: 2 });
      expect([samples.length, sampleRate]).toEqual([4410, 44_100]);
      expect(files.errorDb(samples, expected)).toBeLessThan(-120);
    },
  );

  it('gives the same samples however the bytes arrive', async () => {
    const forms = Object.values(FORMS);
    const sizes = fc.array(fc.integer({ min: 1, max: 700 }), { minLength: 1, maxLength: 5 });
    const property = fc.property(fc.constantFrom(...forms), sizes, async (bytes, pieces) => {
      expect(files.errorDb((await read(inPieces(bytes, pieces))).samples, EXPECTED)).toBe(-Infinity);
    });
    await fc.assert(property, { numRuns: 40 });
  });

  it('reads what there is of a file cut short, and says so', async () => {
    const { samples, warnings } = await read(FORMS.plain.subarray(0, 44 + 3201));
    expect(samples).toEqual(EXPECTED.subarray(0, 1600));
    expect(warnings).toEqual([expect.stringMatching(/cut short.* 0\.1 s/)]);
  });

  it.each([1036, undefined])('reads on past a size that a crashed recorder left too small (%s)', async (size) => {
    const { samples, warnings } = await read(riff([FORMAT, sized(1000)], { size }));
    expect(samples).toEqual(EXPECTED);
    expect(warnings).toHaveLength(1);
  });

  it('reads files that follow one another in a stream', async () => {
    const { samples } = await read(Buffer.concat([FORMS.plain, FORMS.plain]));
    expect(samples).toEqual(Float32Array.from([...EXPECTED, ...EXPECTED]));
  });

  it('gives no samples for a header alone', async () => {
    const empty = chunk('data', Buffer.alloc(0));
    for (const bytes of [riff([FORMAT, empty]), riff([FORMAT, empty, TAGS])]) {
      expect(await read(bytes)).toEqual({ samples: new Float32Array(), sampleRate: 16_000, warnings: [] });
    }
  });

  it.each([
    [riff([formatChunk({ rate: 384_000 }), DATA]), /sample rate must be from 8000 to 192000 Hz, got 384000/],
    [riff([formatChunk({ channels: 0 }), DATA]), /channels, got 0/],
    [riff([formatChunk({ channels: 30_000 }), DATA]), /from 1 to 1024 channels/],
    [riff([formatChunk({ frame: 6 }), DATA]), /contradicts itself/],
    [riff([FORMAT, chunk('junk', PCM, { size: 0xfffffff0 })]), /ends before its samples/],
    [riff([FORMAT, Buffer.alloc(1e6)]), /header is damaged/],
    [riff([formatChunk({ tag: 3, bits: 32 }), chunk('data', Buffer.from(Float32Array.of(0, NaN).buffer))]), /NaN/],
    [Buffer.alloc(0), /empty/],
  ])('refuses bad file %#, and names the cause', async (bytes, message) => {
    await expect(read(bytes)).rejects.toThrow(message);
  });

  it('answers any damage to a header with samples that the bytes could hold, or with its own error', async () => {
    // Without ffmpeg, which would decode a header that now names a compressed encoding.
    vi.stubEnv('PATH', scratch.folder);
    onTestFinished(() => void vi.unstubAllEnvs());
    const edits = fc.array(fc.tuple(fc.integer({ min: 12, max: 90 }), fc.nat(255)), { maxLength: 4 });
    const forms = fc.constantFrom(FORMS.plain, FORMS.RF64, FORMS.RIFX, FORMS['odd and unknown chunks']);
    const property = fc.property(forms, edits, fc.integer({ min: 12, max: 200 }), async (form, changes, length) => {
      const bytes = Buffer.from(form.subarray(0, length));
      for (const [at, value] of changes) bytes[at] = value;
      const result = await read(bytes).catch((error) => error);
      if (result instanceof Error) expect(result).toBeInstanceOf(AudioFileError);
      else expect(result.samples.length < length && result.samples.every(Number.isFinite)).toBe(true);
    });
    await fc.assert(property, { numRuns: 1500 });
  });
});

describe('channels', () => {
  const silence = new Float32Array(EXPECTED.length);
  const inverted = EXPECTED.map((value) => -value);

  it('averages them, also with the voice on one of many', async () => {
    const { samples } = await read(wav([silence, silence, silence, EXPECTED]));
    expect(samples).toEqual(EXPECTED.map((value) => value / 4));
  });

  it('does not let a channel in opposite polarity cancel the voice', async () => {
    const { samples } = await read(wav([EXPECTED, inverted]));
    expect(samples.subarray(800)).toEqual(EXPECTED.subarray(800));
    expect((await read(inPieces(wav([EXPECTED, inverted]), [333]))).samples).toEqual(samples);
  });

  it('follows polarity that changes in mid-file', async () => {
    const left = Float32Array.from({ length: 240_000 }, (_, i) => EXPECTED[i % 5000]);
    const { samples } = await read(wav([left, left.map((value, i) => (i >= 80_000 && i < 160_000 ? -value : value))]));
    expect(files.errorDb(samples.subarray(140_000, 160_000), left.subarray(140_000))).toBe(-Infinity);
    expect(files.errorDb(samples.subarray(180_000), left.subarray(180_000))).toBe(-Infinity);
  });

  it('picks one, counting from 1, and refuses one that is not there', async () => {
    const bytes = wav([silence, EXPECTED]);
    expect((await read(bytes, { channel: 2 })).samples).toEqual(EXPECTED);
    await expect(read(bytes, { channel: 3 })).rejects.toThrow('there is no channel 3; the audio has 2');
  });
});

describe('openAudio', () => {
  it('reads bare samples, cut anywhere', async () => {
    const { samples } = await read(inPieces(PCM, [7, 160]), { raw: { format: 's16le', sampleRate: 8000 } });
    expect(samples).toEqual(EXPECTED);
  });

  it('closes its source when the loop is left, and cannot be read again', async () => {
    const source = inPieces(FORMS.plain, [100]);
    const audio = await openAudio(source);
    for await (const samples of audio) if (samples.length > 0) break;
    expect((await source.next()).done).toBe(true);
    await expect(audio[Symbol.asyncIterator]().next()).rejects.toThrow('only once');
  });

  it('refuses what is not audio input, and unknown options', async () => {
    await expect(openAudio(5 as never)).rejects.toThrow(/must be a path.*got 5/);
    await expect(openAudio(FORMS.plain, { chanel: 1 } as never)).rejects.toThrow('no option "chanel"');
    await expect(openAudio(scratch.folder)).rejects.toThrow('folder');
  });
});
