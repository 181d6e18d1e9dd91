// Plays the synthetic sample into the server, as many calls at once and faster than real time:
// `npx tsx examples/call-server/callers.ts [PORT] [CALLS] [two-channel]`.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Segment } from 'speaker-change';
import { readAudio, readLabels } from 'speaker-change/node';
import { resample } from 'speaker-change/signal';
import { WebSocket } from 'ws';

const RATE = 8000;
/** 20 ms of one channel, as telephony sends it. */
const PACKET_BYTES = 160;
/** Each side of a two-channel call is heard on the other too, 20 dB lower. */
const LEAK = 0.1;

/** G.711's µ-law code for a sample. */
function toMuLaw(sample: number): number {
  const magnitude = Math.min(32_767, Math.round(Math.abs(sample) * 32_768) + 132);
  const exponent = 24 - Math.clz32(magnitude);
  return ~((sample < 0 ? 128 : 0) | (exponent << 4) | ((magnitude >> (exponent + 3)) & 15));
}

/** Interleaves two channels. The first voice is the agent's, and the others are the customer's. */
function toTwoChannels(samples: Float32Array, turns: Segment[]): Float32Array {
  const agent = turns.filter(({ speaker }) => speaker === turns[0].speaker);
  const both = new Float32Array(2 * samples.length);
  samples.forEach((sample, index) => {
    const isAgent = agent.some(({ start, end }) => start <= index / RATE && index / RATE < end);
    both.set(isAgent ? [sample, LEAK * sample] : [LEAK * sample, sample], 2 * index);
  });
  return both;
}

async function call(url: string, audio: Uint8Array): Promise<string[]> {
  const socket = new WebSocket(url);
  const news: string[] = [];
  socket.on('message', (data) => {
    const event = JSON.parse(String(data));
    if (event.type === 'change') news.push(`${event.speaker} at ${event.time.toFixed(1)} s`);
    for (const { speaker, share } of event.speakers ?? []) news.push(`${speaker} spoke ${Math.round(100 * share)} %`);
  });
  await once(socket, 'open');
  const closed = once(socket, 'close');
  for (let at = 0; at < audio.length; at += PACKET_BYTES) {
    socket.send(audio.subarray(at, at + PACKET_BYTES));
    await sleep(1);
  }
  socket.send('end');
  await closed;
  return news;
}

const [port = '8080', calls = '20', path = ''] = process.argv.slice(2);
const sample = (extension: string): string =>
  fileURLToPath(new URL(`../sample/conversation.${extension}`, import.meta.url));
const { samples, sampleRate } = await readAudio(sample('flac'));
const mono = resample(samples, { inputRate: sampleRate, outputRate: RATE });
const audio = Uint8Array.from(
  path === 'two-channel' ? toTwoChannels(mono, await readLabels(sample('rttm'))) : mono,
  toMuLaw,
);
const url = `ws://127.0.0.1:${port}/${path}`;
const results = await Promise.all(Array.from({ length: Number(calls) }, () => call(url, audio)));
results.forEach((news, index) => console.log(`call ${index + 1}: ${news.join(', ')}`));
