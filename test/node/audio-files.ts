import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';
import { type AudioSource, readAudio, type ReadOptions } from '../../src/node/index.js';

export const SAMPLE = fileURLToPath(new URL('../../examples/sample/conversation.flac', import.meta.url));
export const hasFfmpeg = spawnSync('ffmpeg', ['-version']).status === 0;

/** A folder that is removed after the test file. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'speaker-change-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);
  const write = (name: string, content: Uint8Array | string) => (writeFileSync(path(name), content), path(name));
  return { folder, path, write };
}

export function ffmpeg(...args: string[]) {
  return execFileSync('ffmpeg', ['-v', 'error', '-y', ...args], { maxBuffer: 1 << 28 });
}

export function toFloats(bytes: Buffer) {
  return new Float32Array(Uint8Array.from(bytes).buffer);
}

export async function read(input: AudioSource, options: ReadOptions = {}) {
  const warnings: string[] = [];
  return { ...(await readAudio(input, { ...options, onWarning: (text) => warnings.push(text) })), warnings };
}

export async function* inPieces(bytes: Uint8Array, sizes: number[]) {
  for (let at = 0, i = 0; at < bytes.length; i++) yield bytes.subarray(at, (at += sizes[i % sizes.length]));
}

/** The energy of the difference, in decibels under that of `expected`. */
export function errorDb(actual: Float32Array, expected: Float32Array) {
  let [error, energy] = [0, 0];
  for (let i = 0; i < Math.min(actual.length, expected.length); i++) {
    error += (actual[i] - expected[i]) ** 2;
    energy += expected[i] ** 2;
  }
  return 10 * Math.log10(error / energy);
}

export function integers(size: number, values: ArrayLike<number>, bigEndian = false) {
  const bytes = Buffer.alloc(size * values.length);
  for (let i = 0; i < values.length; i++) {
    bytes[bigEndian ? 'writeUIntBE' : 'writeUIntLE']((values[i] + 256 ** size) % 256 ** size, size * i, size);
  }
  return bytes;
}

export function chunk(id: string, body: Buffer, { size = body.length, pad = true, bigEndian = false } = {}) {
  const padding = Buffer.alloc(pad ? body.length % 2 : 0);
  return Buffer.concat([Buffer.from(id), integers(4, [size], bigEndian), body, padding]);
}

export function formatChunk({ tag = 1, channels = 1, rate = 16_000, bits = 16, frame = 0, bigEndian = false } = {}) {
  frame ||= channels * Math.ceil(bits / 8);
  const fields = [integers(2, [tag, channels], bigEndian), integers(4, [rate, rate * frame], bigEndian)];
  return chunk('fmt ', Buffer.concat([...fields, integers(2, [frame, bits], bigEndian)]), { bigEndian });
}

export function riff(chunks: Buffer[], { id = 'RIFF', size = undefined as number | undefined } = {}) {
  return chunk(id, Buffer.concat([Buffer.from('WAVE'), ...chunks]), { size, pad: false, bigEndian: id === 'RIFX' });
}

/** A 16-bit WAV file of these channels. */
export function wav(channels: Float32Array[], rate = 16_000) {
  const count = channels.length;
  const data = Int16Array.from({ length: count * channels[0].length }, (_, i) => {
    return Math.min(32_767, Math.round(32_768 * channels[i % count][Math.floor(i / count)]));
  });
  return riff([formatChunk({ channels: count, rate }), chunk('data', Buffer.from(data.buffer))]);
}
