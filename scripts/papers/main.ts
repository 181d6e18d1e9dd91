// Reruns the comparisons of both papers on labelled recordings: `npm run papers -- FOLDER... [--out DIR]`.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { complain, print } from '../../src/cli/messages.js';
import { numberFrom } from '../../src/cli/options.js';
import { type MatchOptions, trueChanges } from '../../src/evaluation/index.js';
import { readRecordings } from './run.js';
import { retrainedReadings } from './ubm-retraining.js';
import { reportOnUbm } from './ubm.js';
import { reportOnWeighted } from './weighted.js';

interface Flags extends MatchOptions {
  out: string;
  train?: string[];
}

async function compare(folders: string[], { out, train, ...options }: Flags): Promise<void> {
  const recordings = await readRecordings(folders);
  const changes = recordings.flatMap(({ reference }) => trueChanges(reference, options.minTurn).changes).length;
  if (changes === 0) throw new Error('the labels hold no change of speaker');
  await mkdir(out, { recursive: true });
  print(`Recordings: ${recordings.length}. True changes: ${changes}.\n`);
  const reports = {
    ubm: reportOnUbm(recordings, options, train ? await retrainedReadings(train) : {}),
    weighted: reportOnWeighted(recordings),
  };
  for (const [name, { tables, svg }] of Object.entries(reports)) {
    const path = join(out, `${name}.svg`);
    await writeFile(path, svg);
    print(`\n## ${name}\n\n![Curves](${path})\n\n${tables.join('\n')}`);
  }
}

await new Command('npm run papers --')
  .description("Reruns both papers' comparisons. Prints tables as Markdown, and draws the curves.")
  .argument('<folders...>', 'recordings, each beside an RTTM or Audacity label file of its name')
  .option('--out <dir>', 'where the pictures go', 'papers-out')
  .option('--train <files...>', 'ubm: speech for the readings that need other background models')
  .option('--tolerance <seconds>', 'ubm: how far a report may lie from a change', numberFrom(0, 3600), 0.5)
  .option('--min-turn <seconds>', 'ubm: a shorter turn makes no change', numberFrom(0, 3600), 1)
  .action(compare)
  .parseAsync()
  .catch(complain);
