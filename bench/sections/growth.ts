import { neural, SpeakerChangeDetector } from 'speaker-change';
import { duration, printTable } from '../report.js';
import type { Setup } from '../setup.js';
import { loadSpeech, RATE, toChunks } from '../speech.js';
import { cpuSeconds, liveBytes } from '../timing.js';

export default async function growth({ long, hour }: Setup): Promise<void> {
  const seconds = toChunks((await loadSpeech()).take(long), RATE);
  const measure = (length: number): number[] => {
    const before = liveBytes();
    const detector = new SpeakerChangeDetector({ sampleRate: RATE, method: neural({ latency: Infinity }) });
    const hearing = cpuSeconds(() => {
      for (let i = 0; i < length; i++) detector.push(seconds[i % long]);
    });
    const megabytes = (liveBytes() - before) / 1e6;
    const deciding = cpuSeconds(() => detector.end());
    return [hearing + deciding, deciding, megabytes];
  };
  measure(long);
  const [one, ten] = [hour, 10 * hour].map(measure);
  printTable(
    'The file mode as recordings grow',
    ['length', 'CPU, s', 'of which in `end()`', 'memory held, MB'],
    [
      [duration(hour), ...one],
      [duration(10 * hour), ...ten],
      ['ratio', ...ten.map((value, index) => value / one[index])],
    ],
  );
}
