import { rmSync } from 'node:fs';
import { COMMAND, FORMATS, measureNode, writeAudio } from '../processes.js';
import { duration, printTable, target } from '../report.js';
import type { Setup } from '../setup.js';
import { loadSpeech } from '../speech.js';

export default async function memory({ long, hour }: Setup): Promise<void> {
  const samples = (await loadSpeech()).take(long);
  const seconds = 3 * hour;
  const runs = FORMATS.map((format) => {
    const file = writeAudio(samples, format, seconds / long);
    const { cpu, megabytes } = measureNode([COMMAND, file, '--format', 'rttm']);
    rmSync(file);
    return { name: format.name, speed: seconds / cpu, megabytes };
  });
  const rows = runs.map(({ name, speed, megabytes }) => [name, speed, megabytes]);
  printTable(
    `The command on ${duration(seconds)}, with the default method`,
    ['format', 'speed', 'peak memory, MB'],
    rows,
  );
  const value = Math.max(...runs.map(({ megabytes }) => megabytes));
  const name = `the command's peak memory on ${duration(seconds)}, in the worst format`;
  target({ name, value, unit: 'MB', must: 200, aim: 120, lowerIsBetter: true });
}
