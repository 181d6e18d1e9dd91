// Reruns the comparisons of both papers on labelled recordings: `npm run papers -- FOLDER... [--out DIR]`.
import { join } from 'node:path';
import { Command } from 'commander';
import { listAll, openNamed, readReferences } from '../../src/cli/inputs.js';
import { complain, print } from '../../src/cli/messages.js';
import { type MatchFlags, numberFrom } from '../../src/cli/options.js';
import { prepareFolder, writeAtomically } from '../../src/cli/output.js';
import { progressLine } from '../../src/cli/progress.js';
import { trueChanges } from '../../src/evaluation/index.js';
import { reportOnA, variantsOfA } from './method-a.js';
import { reportOnB, variantsOfB } from './method-b.js';
import { addRuns, type Runs } from './run.js';

async function compare(folders: string[], { out, ...options }: MatchFlags & { out: string }): Promise<void> {
  const labelled = await readReferences(await listAll(folders));
  const changes = labelled.flatMap(({ reference }) => trueChanges(reference, options.minTurn).changes).length;
  if (changes === 0) throw new Error('the labels hold no change of speaker');
  await prepareFolder(out);

  const variants = new Map([...variantsOfA(), ...variantsOfB()]);
  const runs: Runs = new Map();
  const show = progressLine();
  for (const [index, { file, reference }] of labelled.entries()) {
    show(() => `${index} of ${labelled.length} files`);
    await addRuns(runs, variants, { ...(await openNamed(file, undefined)), reference });
  }

  print(`Recordings: ${labelled.length}. True changes: ${changes}.\n`);
  for (const [letter, { tables, svg }] of Object.entries({ a: reportOnA(runs, options), b: reportOnB(runs) })) {
    const path = join(out, `method-${letter}.svg`);
    await writeAtomically(path, svg);
    print(`\n## Method ${letter.toUpperCase()}\n\n![Curves](${path})\n\n${tables}`);
  }
}

await new Command('npm run papers --')
  .description("Reruns both papers' comparisons. Prints tables as Markdown, and draws the curves.")
  .argument('<folders...>', 'recordings, each beside an RTTM or Audacity label file of its name')
  .option('--out <dir>', 'where the pictures go', 'papers-out')
  .option('--tolerance <seconds>', 'method A: how far a report may lie from a change', numberFrom(0, 3600), 0.5)
  .option('--min-turn <seconds>', 'method A: a shorter turn makes no change', numberFrom(0, 3600), 1)
  .action(compare)
  .parseAsync()
  .catch(complain);
