import { spawnSync } from 'node:child_process';
import { linkSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { COMMAND, FLAC, measureNode, measureUnder, MP3, OPUS, scratch, VORBIS, WAV, writeAudio } from '../processes.js';
import { duration, printTable, target } from '../report.js';
import type { Setup } from '../setup.js';
import { loadSpeech } from '../speech.js';

const FILES = 24;

function manyFiles(samples: Float32Array, { long }: Setup): void {
  const source = writeAudio(samples, FLAC, 3);
  const files = Array.from({ length: FILES }, (_, index) => join(scratch, `${index}.${FLAC.extension}`));
  for (const file of files) linkSync(source, file);
  const counts = [...new Set([1, 2, Math.max(2, availableParallelism())])];
  const runs = counts.map((count) => measureNode([COMMAND, ...files, '--jobs', `${count}`, '--out', scratch]));
  const rows = runs.map(({ wall, megabytes }, i) => [`\`--jobs ${counts[i]}\``, wall, runs[0].wall / wall, megabytes]);
  const title = `${FILES} files of ${duration(3 * long)} (${FLAC.name})`;
  printTable(title, ['', 'wall time, s', '× one job', 'peak memory, MB'], rows);
  target({ name: 'two jobs against one', value: runs[0].wall / runs[1].wall, unit: '×', must: 1.7 });
}

/** Even `--jobs 1` compiles and collects garbage on other cores, so one core is measured too, where `taskset` can. */
function oneFile(samples: Float32Array, { long, hour }: Setup): void {
  const canPin = spawnSync('taskset', ['-c', '0,1', 'true']).status === 0;
  const rows = [WAV, FLAC, MP3, VORBIS, OPUS].map((format) => {
    const file = writeAudio(samples, format, hour / long);
    const onCores = (cores: string, ...options: string[]): number =>
      measureUnder(canPin ? ['taskset', '-c', cores] : [], [COMMAND, file, ...options]).wall;
    const [oneCore, oneJob, two] = [canPin ? onCores('0') : NaN, onCores('0,1', '--jobs', '1'), onCores('0,1')];
    const name = `two cores against one, on ${duration(hour)} (${format.name})`;
    target({ name, value: oneCore / two, unit: '×', must: 1.4 });
    return [format.name, oneCore, oneJob, two, oneCore / two, oneJob / two];
  });
  const headings = ['format', 'one core, s', '`--jobs 1`, s', 'two cores, s', '× one core', '× `--jobs 1`'];
  printTable(`One file of ${duration(hour)}, by the clock`, headings, rows);
}

export default async function jobs(setup: Setup): Promise<void> {
  const samples = (await loadSpeech()).take(setup.long);
  manyFiles(samples, setup);
  oneFile(samples, setup);
}
