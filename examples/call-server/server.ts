// A WebSocket server that follows many calls at once: `npx tsx examples/call-server/server.ts [PORT]`.
// A client sends binary packets of 8 kHz µ-law, then the text "end". It gets each event back as JSON.
import type { AddressInfo } from 'node:net';
import { neural, PcmDecoder, SpeakerChangeDetector } from 'speaker-change';
import { type WebSocket, WebSocketServer } from 'ws';

/** A client that leaves this much unread has stopped listening. */
const MOST_UNSENT_BYTES = 1_000_000;

// One method value serves every call. The weights exist once.
const method = neural({ latency: 1 });

function followCall(socket: WebSocket): void {
  const decoder = new PcmDecoder({ format: 'mulaw' });
  const detector = new SpeakerChangeDetector({ sampleRate: 8000, method });
  for (const type of ['start', 'change', 'segment'] as const) {
    detector.on(type, (event) => socket.send(JSON.stringify({ type, ...event })));
  }
  socket.on('message', (packet: Buffer, isBinary) => {
    if (socket.readyState !== socket.OPEN) return;
    if (socket.bufferedAmount > MOST_UNSENT_BYTES) return socket.terminate();
    if (isBinary) return detector.push(decoder.decode(packet));
    if (packet.toString() !== 'end') return socket.close(1003, 'send binary µ-law, or "end"');
    detector.end();
    socket.close(1000);
  });
  // A call that drops needs no clean-up: its detector is simply collected.
  socket.on('error', (error) => console.error(`a call failed: ${error.message}`));
}

const server = new WebSocketServer({ host: '127.0.0.1', port: Number(process.argv[2] ?? 8080), maxPayload: 65_536 });
server.on('connection', followCall);
server.on('listening', () => console.log(`Listening on ws://127.0.0.1:${(server.address() as AddressInfo).port}`));
