import {
  ChannelDetector,
  createVoiceProfile,
  detectByChannel,
  detectSpeakerChanges,
  formatSummary,
  neural,
  type NeuralOptions,
  SpeakerChangeDetector,
  summarizeSpeakers,
  type VoiceProfile,
} from 'speaker-change';
import { diarize, embed, Embedder } from 'speaker-change/neural';
import { duration, printTable } from '../report.js';
import type { Setup } from '../setup.js';
import { loadSpeech, RATE, type Speech, toChunks } from '../speech.js';
import { cpuSeconds, typicalCpuSeconds } from '../timing.js';

const PACKET = 0.02 * RATE;
/** The most profiles that a method takes. */
const MOST_VOICES = 128;
const CHANNEL_TURN_SECONDS = 2.5;
const LEAK = 0.05;

/** Two channels that take turns with the speech, and leak into each other. */
function toCall(samples: Float32Array): Float32Array[] {
  const holder = (index: number): number => Math.floor(index / RATE / CHANNEL_TURN_SECONDS) % 2;
  return [0, 1].map((channel) => samples.map((value, index) => (holder(index) === channel ? value : LEAK * value)));
}

/** A profile from the longest turn of each of the recording's speakers, and then copies under other names. */
function enroll({ samples, reference }: Speech, count: number): VoiceProfile[] {
  const longestLast = [...reference].sort((a, b) => a.end - a.start - (b.end - b.start));
  const profiles = Array.from(new Map(longestLast.map((turn) => [turn.speaker, turn])), ([name, { start, end }]) =>
    createVoiceProfile(samples.subarray(start * RATE, end * RATE), { name, sampleRate: RATE }),
  );
  return Array.from({ length: count }, (_, index) => ({
    ...profiles[index % profiles.length],
    name: `voice ${index}`,
  }));
}

/** The work to time on some audio, by its name. The two rows with nothing new are there to compare with. */
function prepare(samples: Float32Array, voices: VoiceProfile[]): Record<string, () => unknown> {
  const sampleRate = RATE;
  const packets = toChunks(samples, PACKET);
  const listen = (options: NeuralOptions, startTime = 0): SpeakerChangeDetector => {
    const detector = new SpeakerChangeDetector({ sampleRate, startTime, method: neural(options) });
    for (const packet of packets) detector.push(packet);
    return detector;
  };
  const frames = embed(samples, { sampleRate });
  const detection = diarize(frames);
  const live = listen({ history: true });
  const saved = live.voices();
  const call = toCall(samples);
  const [left, right] = call.map((channel) => toChunks(channel, PACKET));
  const inFile = (options: NeuralOptions): unknown =>
    detectSpeakerChanges(samples, { sampleRate, method: neural({ latency: Infinity, ...options }) });
  return {
    'the file mode': () => inFile({}),
    'the file mode, with 4 names': () => inFile({ voices: voices.slice(0, 4) }),
    [`the file mode, with ${voices.length} names`]: () => inFile({ voices }),
    '`embed`': () => embed(samples, { sampleRate }),
    '`Embedder`'(): void {
      const embedder = new Embedder({ sampleRate });
      for (const packet of packets) embedder.push(packet);
      embedder.end();
    },
    '`diarize`': () => diarize(frames),
    '`diarize`, with `speakers: 3`': () => diarize(frames, { speakers: 3 }),
    '`diarize`, with `latency: 2`': () => diarize(frames, { latency: 2 }),
    'the live mode': () => listen({}),
    'the live mode, with 4 names': () => listen({ voices: voices.slice(0, 4) }),
    [`the live mode, with ${voices.length} names`]: () => listen({ voices }),
    'the live mode, with `history`': () => listen({ history: true }),
    'the live mode, resumed': () => listen({ voices: saved }, samples.length / RATE),
    '`refine()`': () => live.refine(),
    '`voices()`': () => live.voices(),
    'making a resumed detector': () =>
      new SpeakerChangeDetector({ sampleRate, startTime: 1, method: neural({ voices: saved }) }),
    '`createVoiceProfile`': () => createVoiceProfile(samples, { name: 'Ada', sampleRate }),
    '`detectByChannel`, 2 channels': () => detectByChannel(call, { sampleRate }),
    '`ChannelDetector`, 2 channels'(): void {
      const detector = new ChannelDetector({ sampleRate });
      left.forEach((packet, index) => detector.push(packet, right[index]));
      detector.end();
    },
    '`summarizeSpeakers`': () => summarizeSpeakers(detection),
    '`formatSummary`': () => formatSummary(detection),
  };
}

/** Long work is run only once. */
function timeOf(work: () => unknown): number {
  const once = cpuSeconds(work);
  return once > 1 ? once : typicalCpuSeconds(work);
}

export default async function features({ short, hour }: Setup): Promise<void> {
  const speech = await loadSpeech();
  const voices = enroll(speech, MOST_VOICES);
  const lengths = [short, hour];
  // The long input goes first, so that the short one is timed on compiled code, as the other sections' are.
  const [onHour, onShort] = [hour, short].map((seconds) =>
    Object.entries(prepare(speech.take(seconds), voices)).map(([name, work]) => ({
      name,
      cpu: timeOf(work),
    })),
  );
  const rows = onHour.map(({ name }, row) => [
    name,
    ...[onShort, onHour].flatMap((times, column) => [1000 * times[row].cpu, lengths[column] / times[row].cpu]),
  ]);
  const headings = lengths.map(duration).flatMap((length) => [`${length}: CPU, ms`, 'speed']);
  printTable('Features, at 16 kHz, and in packets of 20 ms where they stream', ['', ...headings], rows);
}
