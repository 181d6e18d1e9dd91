import { bic, detectSpeakerChanges, type Method, SpeakerChangeDetector, ubm, weighted } from 'speaker-change';
import { duration, printTable, target } from '../report.js';
import type { Setup } from '../setup.js';
import { loadSpeech, RATE, type Speech, toChunks } from '../speech.js';
import { cpuSeconds, typicalCpuSeconds } from '../timing.js';

const INTERFACES = [
  { name: '`push`, 128 samples at 48 kHz', sampleRate: 48_000, chunk: 128 },
  { name: '`push`, 20 ms at 8 kHz', sampleRate: 8000, chunk: 160 },
  { name: '`push`, 1 s at 16 kHz', sampleRate: RATE, chunk: RATE },
  { name: '`detectSpeakerChanges`, 16 kHz', sampleRate: RATE, chunk: undefined },
];
const [WORKLET, , SECONDS, WHOLE] = INTERFACES;
type Interface = (typeof INTERFACES)[number];

/** The work to time. An undefined method is the default one. Pushed audio repeats after `loop` seconds. */
function prepare(
  speech: Speech,
  { sampleRate, chunk }: Interface,
  method: Method | undefined,
  seconds: number,
  loop: number,
): () => void {
  const samples = speech.take(chunk ? Math.min(seconds, loop) : seconds, sampleRate);
  if (!chunk) return () => detectSpeakerChanges(samples, { sampleRate, method });
  const chunks = toChunks(samples, chunk);
  const count = (seconds * sampleRate) / chunk;
  return () => {
    const detector = new SpeakerChangeDetector({ sampleRate, method }).on('change', () => undefined);
    for (let i = 0; i < count; i++) detector.push(chunks[i % chunks.length]);
    detector.end();
  };
}

export default async function methods({ short, long, hour, sherpa }: Setup): Promise<void> {
  const speech = await loadSpeech();
  const [peerShort, peer] = sherpa.map((speed) => speed ?? NaN);
  const rows: (string | number)[][] = [['sherpa-onnx', 'native, 16 kHz', peerShort, peer, '', 1]];
  for (const [name, method] of Object.entries({ neural: undefined, ubm: ubm(), weighted: weighted(), bic: bic() })) {
    for (const way of INTERFACES) {
      const speedOn = (seconds: number, time = typicalCpuSeconds): number =>
        seconds / time(prepare(speech, way, method, seconds, long));
      const [onLong, onShort] = [speedOn(long), speedOn(short)];
      rows.push([`\`${name}\``, way.name, onShort, onLong, method ? '' : speedOn(3 * hour, cpuSeconds), onLong / peer]);
      const ratio = { name: `\`${name}\` through ${way.name}, against sherpa-onnx`, value: onLong / peer, unit: '×' };
      if (!method && way === WORKLET) target({ ...ratio, must: 40, aim: 60 });
      if (!method && way === WHOLE) target({ ...ratio, must: 35, aim: 60 });
      if (method && way === SECONDS) target({ ...ratio, must: 30, aim: 100 });
    }
  }
  const lengths = [short, long, 3 * hour].map(duration);
  printTable('Methods', ['method', 'through', ...lengths, `× sherpa-onnx, on ${lengths[1]}`], rows);
}
