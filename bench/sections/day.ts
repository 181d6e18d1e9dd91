import { SpeakerChangeDetector } from 'speaker-change';
import { duration, figure, printTable } from '../report.js';
import type { Setup } from '../setup.js';
import { loadSpeech, RATE, toChunks } from '../speech.js';
import { cpuSeconds, liveBytes } from '../timing.js';

const REPORTED_HOURS = [1, 2, 6, 12, 18, 24];
const SKIPPED_DAYS = 30;

export default async function day({ hour }: Setup): Promise<void> {
  const { samples } = await loadSpeech();
  const chunks = toChunks(samples, RATE / 10);
  const loopSeconds = samples.length / RATE;
  const detector = new SpeakerChangeDetector({ sampleRate: RATE }).on('segment', () => undefined);
  let position = 0;

  /** Plays the recording again for an hour, and gives the speed. */
  function playHour(): number {
    const loops = Math.ceil(hour / loopSeconds);
    const cpu = cpuSeconds(() => {
      for (let loop = 0; loop < loops; loop++) for (const chunk of chunks) detector.push(chunk);
    });
    position += loops * samples.length;
    return (loops * loopSeconds) / cpu;
  }

  const rows: (string | number)[][] = [];
  const addRow = (label: string, speed: number): void => {
    rows.push([label, speed, (liveBytes() / 1e6).toFixed(2)]);
  };
  for (let count = 1; count <= 24; count++) {
    const result = playHour();
    if (REPORTED_HOURS.includes(count)) addRow(duration(Math.round(position / RATE)), result);
  }
  detector.skip(SKIPPED_DAYS * 86_400);
  position += SKIPPED_DAYS * 86_400 * RATE;
  addRow(`after skipping ${SKIPPED_DAYS} days`, playHour());
  detector.end();

  const headings = ['the hour up to', 'speed', 'memory of the process, MB'];
  printTable('One live stream, with the default method at 16 kHz', headings, rows);
  console.log(
    `\nAt the end, its clock is off by ${figure(Math.round(detector.settledUntil * RATE) - position)} samples.`,
  );
}
