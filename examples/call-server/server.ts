// A WebSocket server that follows many calls at once: `npx tsx examples/call-server/server.ts [PORT]`.
// A client sends binary packets of 8 kHz µ-law, then the text "end". It gets each event back as JSON, and a
// summary at the end. On the path /two-channel, the packets interleave the agent's channel and the customer's.
import type { AddressInfo } from 'node:net';
import {
  ChannelDetector,
  type Detection,
  neural,
  PcmDecoder,
  SpeakerChangeDetector,
  summarizeSpeakers,
} from 'speaker-change';
import { type WebSocket, WebSocketServer } from 'ws';

/** A client that leaves this much unread has stopped listening. */
const MOST_UNSENT_BYTES = 1_000_000;

// One method value serves every call. The weights exist once.
const method = neural({ latency: 1 });

function followCall(socket: WebSocket, isTwoChannel: boolean): void {
  const channels = isTwoChannel ? [1, 2] : [1];
  const decoders = channels.map((channel) => new PcmDecoder({ format: 'mulaw', channels: channels.length, channel }));
  const detector: SpeakerChangeDetector & { push(...channels: Float32Array[]): void } = isTwoChannel
    ? new ChannelDetector({ sampleRate: 8000, names: ['agent', 'customer'] })
    : new SpeakerChangeDetector({ sampleRate: 8000, method });
  const send = (message: object): void => socket.send(JSON.stringify(message));
  for (const type of ['start', 'change', 'segment', 'overlap'] as const) {
    detector.on(type, (event) => send({ type, ...event }));
  }
  const heard: Omit<Detection, 'changes'> = { segments: [], overlaps: [] };
  detector.on('segment', (segment) => heard.segments.push(segment));
  detector.on('overlap', (overlap) => heard.overlaps.push(overlap));
  socket.on('message', (packet: Buffer, isBinary) => {
    if (socket.readyState !== socket.OPEN) return;
    if (socket.bufferedAmount > MOST_UNSENT_BYTES) return socket.terminate();
    if (isBinary) return detector.push(...decoders.map((decoder) => decoder.decode(packet)));
    if (packet.toString() !== 'end') return socket.close(1003, 'send binary µ-law, or "end"');
    detector.end();
    send({ type: 'summary', speakers: summarizeSpeakers(heard) });
    socket.close(1000);
  });
  // A call that drops needs no clean-up: its detector is simply collected.
  socket.on('error', (error) => console.error(`a call failed: ${error.message}`));
}

const server = new WebSocketServer({ host: '127.0.0.1', port: Number(process.argv[2] ?? 8080), maxPayload: 65_536 });
server.on('connection', (socket, { url }) => followCall(socket, url === '/two-channel'));
server.on('listening', () => console.log(`Listening on ws://127.0.0.1:${(server.address() as AddressInfo).port}`));
