import { execFileSync, spawnSync } from 'node:child_process';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toMono } from '../../src/signal/channels.js';
import { ChannelMixer } from '../../src/signal/mixer.js';
import { PCM_FORMATS, PcmDecoder, type PcmOptions } from '../../src/signal/pcm.js';

const hasFfmpeg = spawnSync('ffmpeg', ['-version']).status === 0;
const decode = (options: PcmOptions, packet: ArrayBuffer | ArrayBufferView) => [
  ...new PcmDecoder(options).decode(packet),
];

test.skipIf(!hasFfmpeg).each(PCM_FORMATS)('%s decodes as ffmpeg decodes it', (format) => {
  const convert = (input: Uint8Array, from: string, to: string) =>
    execFileSync('ffmpeg', ['-v', 'error', '-f', from, '-i', '-', '-f', to, '-'], { input });
  // Dense near zero, so that it meets every code of G.711.
  const sweep = new Float32Array(4001).map((_, i) => (i / 2000 - 1) ** 3);
  const bytes = convert(new Uint8Array(sweep.buffer), 'f32le', format);
  const reference = new Float32Array(new Uint8Array(convert(bytes, format, 'f32le')).buffer);
  expect(decode({ format }, bytes)).toEqual([...reference]);
});

test('G.711 has its standard end points', () => {
  const scaled = (format: 'mulaw' | 'alaw', ...codes: number[]) =>
    decode({ format }, Uint8Array.from(codes)).map((sample) => sample * 32_768);
  expect(scaled('mulaw', 0x00, 0x80, 0xff)).toEqual([-32_124, 32_124, 0]);
  expect(scaled('alaw', 0x2a, 0xaa, 0x55, 0xd5)).toEqual([-32_256, 32_256, -8, 8]);
});

test('channels are mixed, or one is picked, counting from 1', () => {
  const frames = Int16Array.of(16_384, 0, -8192, -16_384);
  expect(decode({ format: 's16le', channels: 2 }, frames)).toEqual([0.25, -0.375]);
  expect(decode({ format: 's16le', channels: 2, channel: 2 }, frames.buffer)).toEqual([0, -0.5]);
  const planes = [Float32Array.of(0.5, -0.25), Float32Array.of(0, -0.5)];
  expect([...toMono(planes)]).toEqual([0.25, -0.375]);
  expect([...toMono(planes, undefined, Float32Array.of(9, 9))]).toEqual([0.25, -0.375]);
  expect(toMono(planes, 2)).toBe(planes[1]);
});

describe('a channel in opposite polarity does not cancel the voice', () => {
  const voice = Float32Array.from({ length: 4096 }, (_, i) => Math.sin(i / 9) / 2);
  const inverted = voice.map((sample) => 0 - sample);
  const inChunks = (mix: (channels: Float32Array[]) => Float32Array) =>
    Array.from({ length: 32 }, (_, i) => [
      ...mix([voice, inverted].map((c) => c.subarray(128 * i, 128 * i + 128))),
    ]).flat();

  test('in toMono, whole or in short chunks', () => {
    expect(toMono([voice, inverted])).toEqual(voice);
    expect(toMono([voice, inverted, voice, voice])).toEqual(voice);
    expect(inChunks(toMono)).toEqual([...voice]);
  });

  test('in packets, as in a mixer', () => {
    const mixer = new ChannelMixer();
    const mixed = inChunks((channels) => mixer.mix(channels));
    expect(mixed.slice(512)).toEqual([...voice.subarray(512)]);
    const interleaved = Float32Array.from({ length: 8192 }, (_, i) => (i % 2 ? inverted : voice)[i >> 1]);
    expect(decode({ format: 'f32le', channels: 2 }, interleaved)).toEqual(mixed);
  });

  test('after a sample that is not a number', () => {
    const mixer = new ChannelMixer();
    mixer.mix([Float32Array.of(NaN), Float32Array.of(0)]);
    expect(mixer.mix([voice, inverted]).subarray(1024)).toEqual(voice.subarray(1024));
  });
});

test('packets may end anywhere', async () => {
  const layouts = fc.record({ format: fc.constantFrom(...PCM_FORMATS), channels: fc.integer({ min: 1, max: 5 }) });
  const packets = fc.array(fc.uint8Array({ maxLength: 50 }), { maxLength: 20 });
  const property = fc.property(layouts, packets, (layout, parts) => {
    const decoder = new PcmDecoder(layout);
    expect(parts.flatMap((part) => [...decoder.decode(part)])).toEqual(decode(layout, Buffer.concat(parts)));
  });
  await fc.assert(property, { numRuns: 500 });
});

test('what cannot be such audio is refused', () => {
  expect(() => decode({ format: 's16le' }, new Float32Array(2))).toThrow(/bytes of s16le audio, got Float32Array/);
  expect(() => decode({ format: 'mulaw' }, '//8=' as never)).toThrow(/decode base64 first/);
  expect(() => new PcmDecoder({ format: 'pcm' as never })).toThrow(/format must be one of/);
  expect(() => new PcmDecoder({ format: 'u8', channels: 2, channel: 0 })).toThrow(/channel must be from 1 to 2/);
  expect(() => toMono([new Float32Array(2), new Float32Array(3)])).toThrow(/equally long/);
});
