import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { decodeBlocks } from '../../src/node/decode.js';
import type { Needs } from '../../src/node/decoders/decoder.js';
import { decodeOpusStretch } from '../../src/node/decoders/opus-decoder.js';
import { joinPackets, packetTicks } from '../../src/node/decoders/opus-packets.js';
import { readChannels } from '../../src/node/index.js';
import { type AudioSource, openSource } from '../../src/node/source.js';
import { ChannelMixer } from '../../src/signal/mixer.js';
import { resample } from '../../src/signal/resampler.js';
import { joinChunks } from '../../src/signal/samples.js';
import { errorDb, ffmpeg, hasFfmpeg, inPieces, read, SAMPLE, scratchFolder } from './audio-files.js';

const { path } = scratchFolder();

/** The sample, twice over, with this expression of it as the second channel. */
function encode(name: string, second: string, ...options: string[]) {
  const filter = `aresample=48000,aeval=val(0)|${second}:c=stereo`;
  ffmpeg('-stream_loop', '1', '-i', SAMPLE, '-af', filter, ...options, path(name));
  return path(name);
}

async function blocksOf(input: AudioSource, needs: Needs) {
  const blocks: Float32Array[][] = [];
  for await (const { channelData } of decodeBlocks(await openSource(input), { warn: () => {}, ...needs })) {
    blocks.push(channelData);
  }
  const count = (some: Float32Array[][]) => some.reduce((sum, [{ length }]) => sum + length, 0);
  const monoShare = count(blocks.filter(({ length }) => length === 1)) / count(blocks);
  return { first: joinChunks(blocks.map(([samples]) => samples)), monoShare };
}

const isSame = (a: Float32Array, b: Float32Array) => a.length === b.length && a.every((value, i) => value === b[i]);
const energy = (samples: Float32Array) => samples.reduce((sum, value) => sum + value * value, 0);

describe.skipIf(!hasFfmpeg)('the mix of a stereo MP3', () => {
  it.each([
    { what: 'equal channels', second: 'val(0)', options: ['-ar', '44100'], mono: [0.95, 1] },
    { what: 'the top bitrate', second: '0.9*val(0)', options: ['-b:a', '320k'], mono: [0.5, 1] },
    { what: 'the lowest bitrate', second: 'val(0)', options: ['-b:a', '32k', '-ar', '32000'], mono: [0.95, 1] },
    { what: 'a moving voice', second: 'val(0)*(0.7+0.3*sin(4*t))', options: ['-q:a', '4'], mono: [0.1, 0.9] },
    { what: 'opposite polarity', second: '-0.7*val(0)', options: [], mono: [0, 0.01] },
    { what: 'plain stereo', second: 'val(0)', options: ['-joint_stereo', '0'], mono: [0, 0] },
  ])('is that of its channels, with $what', async ({ second, options, mono }) => {
    const file = encode('mix.mp3', second, '-t', '20', ...options);
    const expected = new ChannelMixer().mix((await readChannels(file)).channels);
    const { samples } = await read(file);
    expect(samples.length).toBe(expected.length);
    expect(errorDb(samples, expected)).toBeLessThan(-110);
    expect(isSame((await read(inPieces(readFileSync(file), [1000, 1, 30_000]))).samples, samples)).toBe(true);
    const { monoShare } = await blocksOf(file, { mayMix: true });
    expect(monoShare).toBeGreaterThanOrEqual(mono[0]);
    expect(monoShare).toBeLessThanOrEqual(mono[1]);
  });
});

describe.skipIf(!hasFfmpeg)('Opus, read fast', () => {
  it.each([[[]], [['-frame_duration', '2.5']], [['-b:a', '256k']]])(
    'is the same speech at 16 kHz, with %j',
    async (options) => {
      const file = encode('same.opus', '0.8*val(0)', ...options);
      const [exact, fast] = [await read(file), await read(file, { fast: true })];
      const expected = resample(exact.samples, { inputRate: exact.sampleRate, outputRate: 16_000 });
      expect([exact.sampleRate, fast.sampleRate]).toEqual([48_000, 16_000]);
      expect(Math.abs(fast.samples.length - expected.length)).toBeLessThanOrEqual(1);
      // Each second on its own, so that a flaw where the decoder starts anew would show.
      for (let at = 0; at < expected.length; at += 16_000) {
        const [actual, wanted] = [fast.samples, expected].map((samples) => samples.subarray(at, at + 16_000));
        if (energy(wanted) > 1) expect(errorDb(actual, wanted)).toBeLessThan(-15);
      }
      expect((await blocksOf(file, { fast: true, mayMix: true })).monoShare).toBeGreaterThan(0.7);
    },
  );

  it('keeps the voice of channels in opposite polarity, also if that begins in mid-file', async () => {
    const energyFrom = async (file: string, seconds: number) =>
      energy((await read(file, { fast: true })).samples.subarray(seconds * 16_000, 20 * 16_000));
    const [equal, opposite, turning] = ['val(0)', '-val(0)', 'val(0)*sgn(5-t)'].map((second, index) =>
      encode(`${index}.opus`, second, '-t', '20'),
    );
    expect((await energyFrom(opposite, 1)) / (await energyFrom(equal, 1))).toBeCloseTo(1, 1);
    expect((await energyFrom(turning, 11)) / (await energyFrom(equal, 11))).toBeCloseTo(1, 1);
  });

  it('is not misled by hum that is the same in both channels', async () => {
    const hum = '0.002*sin(314*t)';
    const filter = `adelay=3s,aresample=48000,aeval=${hum}+val(0)|${hum}-val(0):c=stereo`;
    ffmpeg('-i', SAMPLE, '-af', filter, path('hum.opus'));
    expect((await blocksOf(path('hum.opus'), { fast: true, mayMix: true })).monoShare).toBe(0);
  });

  it('gives the same samples in whole stretches as packet by packet, across damage and other streams', async () => {
    const opus = readFileSync(encode('stretches.opus', 'val(0)'));
    const [narrow, vorbis] = ['opus', 'ogg'].map((format) => ffmpeg('-i', SAMPLE, '-t', '3', '-f', format, '-'));
    const chain = Buffer.concat([opus.subarray(0, 200_000), opus.subarray(230_000), narrow, vorbis, opus]);
    let stretches = 0;
    const decodeStretch: Needs['decodeStretch'] = (parts) => (stretches++, decodeOpusStretch(structuredClone(parts)));
    const needs = { fast: true, mayMix: true };
    const [apart, inTurn] = [await blocksOf(chain, { ...needs, decodeStretch }), await blocksOf(chain, needs)];
    expect(stretches).toBeGreaterThan(6);
    expect(isSame(apart.first, inTurn.first)).toBe(true);
  });
});

it('joins only like Opus packets of one frame, up to 120 ms', () => {
  const packet = (first: number, length: number) => Uint8Array.of(first, ...new Uint8Array(length).fill(7));
  const [long, short, double] = [0xf8, 0xf0, 0xf9];
  const packets = [...Array(7).fill(packet(long, 1)), packet(double, 2), packet(short, 300), packet(short, 0)];
  const joined = joinPackets(packets);
  expect(joined.map(packetTicks)).toEqual([5760, 960, 1920, 960]);
  expect([...joined[3].subarray(0, 5)]).toEqual([short | 3, 0x82, 252, 12, 7]);
});
