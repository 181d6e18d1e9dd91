import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RATE } from './speech.js';

export const COMMAND = 'dist/cli/main.js';

/** A way to store audio: ffmpeg's options for it. */
export interface Format {
  name: string;
  extension: string;
  options: string[];
}

const CD = ['-ar', '44100', '-ac', '2'];
export const WAV: Format = { name: 'WAV, 16 kHz mono', extension: 'wav', options: [] };
export const FLAC: Format = { name: 'FLAC, 16 kHz mono', extension: 'flac', options: [] };
export const MP3: Format = { name: 'MP3, 44.1 kHz stereo', extension: 'mp3', options: CD };
export const OPUS: Format = { name: 'Opus, 48 kHz stereo', extension: 'opus', options: ['-ar', '48000', '-ac', '2'] };
export const VORBIS: Format = { name: 'Vorbis, 44.1 kHz stereo', extension: 'ogg', options: CD };
const M4A: Format = { name: 'M4A, 44.1 kHz stereo (without ffmpeg’s share)', extension: 'm4a', options: CD };

/** The formats that the command is timed on, as people have them. */
export const FORMATS = [WAV, FLAC, MP3, VORBIS, OPUS, M4A];

/** The format with unrelated channels, which no decoder can mix for itself: the second is the first played backwards. */
export function withChannelsApart({ name, extension, options }: Format): Format {
  const filter = 'asplit[a][b];[b]areverse[back];[a][back]join';
  return { name: `${name}, unrelated channels`, extension, options: ['-af', filter, ...options] };
}

export const scratch = mkdtempSync(join(tmpdir(), 'bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

// On Linux, maxRSS starts from the parent's size; VmHWM does not.
const PROBE = join(scratch, 'probe.cjs');
writeFileSync(
  PROBE,
  `const fs = require('node:fs');
process.on('exit', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const peak = process.platform === 'linux' ? /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status'))[1] : maxRSS;
  fs.writeSync(3, JSON.stringify({ cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: (peak * 1024) / 1e6 }) + '\\n');
});`,
);

/** The CPU and wall seconds of a process, and its peak memory. */
interface Cost {
  cpu: number;
  wall: number;
  megabytes: number;
}

/** Runs Node with these arguments. */
export function measureNode(args: string[]): Cost {
  return measureUnder([], args);
}

/** Runs Node by way of another command, such as `taskset`. */
export function measureUnder(launcher: string[], args: string[]): Cost {
  const [program, ...rest] = [...launcher, process.execPath, '--require', PROBE, ...args];
  const start = performance.now();
  const { status, output } = spawnSync(program, rest, { stdio: ['ignore', 'ignore', 'inherit', 'pipe'] });
  const wall = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed`);
  // Worker threads report too, before the main thread does.
  return { ...JSON.parse(String(output[3]).trim().split('\n').at(-1) ?? ''), wall };
}

/** Encodes samples with ffmpeg, and repeats them `times` over. */
export function writeAudio(samples: Float32Array, format: Format, times = 1): string {
  const [once, looped] = ['once', 'looped'].map((name) => join(scratch, `${name}.${format.extension}`));
  const raw = ['-f', 'f32le', '-ar', `${RATE}`, '-i', '-'];
  const depth = format.extension === 'flac' ? ['-sample_fmt', 's16'] : [];
  execFileSync('ffmpeg', ['-v', 'error', '-y', ...raw, ...format.options, ...depth, once], { input: samples });
  if (times === 1) return once;
  // Copied FLAC frames would keep their numbers, and the header its length.
  const codec = format.extension === 'flac' ? [] : ['-c', 'copy'];
  execFileSync('ffmpeg', ['-v', 'error', '-y', '-stream_loop', `${times - 1}`, '-i', once, ...codec, looped]);
  return looped;
}
