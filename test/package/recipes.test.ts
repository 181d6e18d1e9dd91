import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { call, withLeak } from '../channels/call.js';
import { SAMPLE, wav } from '../node/audio-files.js';
import { root, run, tool, writeFiles } from './commands.js';

/** For each recipe, what its code prints and what its commands print. */
const EXPECTED: Record<string, RegExp[]> = {
  'Resume after a restart': [/^22\.\d s: S2\n[^]*: S1$/, /Host \(match/],
  'Try other settings without the audio': [/^2 speakers\n3 speakers$/],
  'Say how many people speak': [/^[2-5] speakers$/, /S2/],
  'Correct a live result with hindsight': [/^0\.\d s: Ada\n[^]*S2[^]*Ada$/],
  'Name the speakers': [/^Ada [01]\.\d\d\n[^]*Grace/, /Ada \(match[^]*Grace/],
  'Use a channel for each speaker': [/agent\n[^]*customer speaks too/, /agent\n.*customer\n/],
  'Sum up a conversation': [/customer: \d+ % of the talk, interruptions: 1\nrecording,/, /\ncall,agent,/],
};

const recipes = readFileSync(join(root, 'docs/recipes.md'), 'utf8')
  .split(/^## /m)
  .slice(1)
  .map((text) => [text.split('\n')[0], text]);

test.each(recipes)('the recipe "%s" runs against the installed package', (title, text) => {
  const folder = writeFiles(join(inject('app'), 'recipes'), {
    'meeting.flac': readFileSync(SAMPLE),
    'call.wav': wav(withLeak(call, 20)),
  });
  const printed = [...text.matchAll(/^```(ts|sh)\n(.*?)^```/gms)].map(([, language, code]) =>
    language === 'ts'
      ? run(writeFiles(folder, { 'recipe.ts': code }), tool('tsx'), 'recipe.ts')
      : run(folder, 'sh', '-ec', `PATH="$PWD/../node_modules/.bin:$PATH"\n${code}`),
  );
  expect(printed).toEqual(EXPECTED[title].map((pattern) => expect.stringMatching(pattern)));
});
