import { linkSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { COMMAND, FORMATS, measureNode, scratch, writeAudio } from '../processes.js';
import { duration, printTable, target } from '../report.js';
import type { Setup } from '../setup.js';
import { loadSpeech } from '../speech.js';

const FILES = 24;

export default async function jobs({ long }: Setup): Promise<void> {
  const format = FORMATS[1];
  const source = writeAudio((await loadSpeech()).take(long), format, 3);
  const files = Array.from({ length: FILES }, (_, index) => join(scratch, `${index}.${format.extension}`));
  for (const file of files) linkSync(source, file);
  const counts = [...new Set([1, 2, Math.max(2, availableParallelism())])];
  const runs = counts.map((count) => measureNode([COMMAND, ...files, '--jobs', `${count}`, '--out', scratch]));
  const rows = runs.map(({ wall, megabytes }, i) => [`\`--jobs ${counts[i]}\``, wall, runs[0].wall / wall, megabytes]);
  const title = `${FILES} files of ${duration(3 * long)} (${format.name})`;
  printTable(title, ['', 'wall time, s', '× one job', 'peak memory, MB'], rows);
  target({ name: 'two jobs against one', value: runs[0].wall / runs[1].wall, unit: '×', must: 1.7 });
}
