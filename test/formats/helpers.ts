import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { onTestFinished } from 'vitest';

export const hasProgram = (name: string, flag: string) => spawnSync(name, [flag]).status === 0;

/** Writes a file that lasts as long as the test. */
export function saved(name: string, text: string) {
  const folder = mkdtempSync(join(tmpdir(), 'formats-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Text that one format or another would take for its own syntax. */
export const AWKWARD = [
  '<script>alert(1)</script>',
  '<b>Tom</b> & "Jerry" &amp; co',
  '00:00:01,000 --> 00:00:02,000',
  '{\\an8}up\\Ndown',
  'Zoë 山田 🙂',
  'NOTE 42',
];

export const awkwardText = fc
  .array(
    fc.constantFrom(...AWKWARD, ...'<>&"{}\\#;:-1 \t\n\r\0\x1b\u2028\ud800', '-->', '\n\n', 'word', '</v>', 'NOTE'),
    { maxLength: 8 },
  )
  .map((parts) => parts.join(''));
