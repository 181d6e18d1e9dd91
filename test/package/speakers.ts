import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, inject, vi } from 'vitest';
import { findProgram } from '../runtimes/programs.js';

const pulseaudio = findProgram('PULSEAUDIO', 'pulseaudio');

export const hasSpeakers = pulseaudio !== undefined;

const RATE = 48_000;
const HEARD_SECONDS = 0.25;

export type Speakers = ReturnType<typeof useSpeakers>;

/** Runs a sound server of its own for the enclosing suite. Nothing leaves it, but tests can hear what it is sent. */
export function useSpeakers() {
  const folder = mkdtempSync(join(inject('app'), 'sound-'));
  const socket = join(folder, 'socket');
  const env = { ...process.env, HOME: folder, XDG_RUNTIME_DIR: folder, PULSE_SERVER: `unix:${socket}` };
  let server: ChildProcess;
  beforeAll(async () => {
    const modules = [
      `module-null-sink rate=${RATE} norewinds=1`,
      `module-native-protocol-unix auth-anonymous=1 socket=${socket}`,
    ];
    const args = ['-n', '--exit-idle-time=-1', '--realtime=no', ...modules.map((module) => `--load=${module}`)];
    server = spawn(pulseaudio ?? '', args, { env, stdio: 'ignore' });
    await vi.waitUntil(() => existsSync(socket), 60_000);
  });
  afterAll(async () => void (server.kill() && (await once(server, 'exit'))));

  /** The median size of the next samples, which a glitch does not move. */
  async function level() {
    const args = ['--device=null.monitor', '--format=float32ne', '--channels=1', `--rate=${RATE}`, '--latency-msec=50'];
    const recorder = spawn(join(dirname(pulseaudio ?? ''), 'parec'), args, { env });
    let bytes = Buffer.alloc(0);
    for await (const chunk of recorder.stdout) {
      if ((bytes = Buffer.concat([bytes, chunk])).length >= 4 * RATE * HEARD_SECONDS) break;
    }
    recorder.kill();
    const sizes = new Float32Array(new Uint8Array(bytes).buffer, 0, RATE * HEARD_SECONDS).map(Math.abs).sort();
    return sizes[sizes.length >> 1];
  }
  return { env, level };
}
