// Plays the synthetic sample into the server, as many calls at once and faster than real time:
// `npx tsx examples/call-server/callers.ts [PORT] [CALLS]`.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { readAudio } from 'speaker-change/node';
import { resample } from 'speaker-change/signal';
import { WebSocket } from 'ws';

/** 20 ms, as telephony sends it. */
const PACKET_BYTES = 160;

/** G.711's µ-law code for a sample. */
function toMuLaw(sample: number): number {
  const magnitude = Math.min(32_767, Math.round(Math.abs(sample) * 32_768) + 132);
  const exponent = 24 - Math.clz32(magnitude);
  return ~((sample < 0 ? 128 : 0) | (exponent << 4) | ((magnitude >> (exponent + 3)) & 15));
}

async function call(url: string, audio: Uint8Array): Promise<string[]> {
  const socket = new WebSocket(url);
  const changes: string[] = [];
  socket.on('message', (data) => {
    const event = JSON.parse(String(data));
    if (event.type === 'change') changes.push(`${event.speaker} at ${event.time.toFixed(1)} s`);
  });
  await once(socket, 'open');
  const closed = once(socket, 'close');
  for (let at = 0; at < audio.length; at += PACKET_BYTES) {
    socket.send(audio.subarray(at, at + PACKET_BYTES));
    await sleep(1);
  }
  socket.send('end');
  await closed;
  return changes;
}

const [port = '8080', calls = '20'] = process.argv.slice(2);
const { samples, sampleRate } = await readAudio(fileURLToPath(new URL('../sample/conversation.flac', import.meta.url)));
const audio = Uint8Array.from(resample(samples, { inputRate: sampleRate, outputRate: 8000 }), toMuLaw);
const results = await Promise.all(Array.from({ length: Number(calls) }, () => call(`ws://127.0.0.1:${port}`, audio)));
results.forEach((changes, index) => console.log(`call ${index + 1}: ${changes.join(', ')}`));
