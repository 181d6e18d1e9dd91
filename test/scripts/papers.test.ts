import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { leaveEachOut } from '../../scripts/papers/folds.js';
import { resamples, tally, verdict } from '../../scripts/papers/report.js';
import { samplePath } from '../detector/helpers.js';
import { saved } from '../formats/helpers.js';

const runScript = (name: string, ...args: string[]) =>
  execFileSync('npm', ['run', '--silent', name, '--', ...args], { encoding: 'utf8' });

test('one command compares every distance of both papers on a labelled folder, under each reading', () => {
  const out = dirname(saved('keep', ''));
  const report = runScript('papers', 'examples/sample', '--out', out, '--train', samplePath);
  expect(report).toContain('Recordings: 1. True changes: 6.');
  expect(report.match(/^\| (LSP|MFCC) \| (plain|K-means|D[123]) \|/gm)).toHaveLength(10);
  expect(report).toMatch(/^\| retrained, full covariances( \| [\d.]+ \/ [\d.]+){6} \|$/m);
  expect(report.match(/^\| (preset|no lifter)( \| [\d.]+ %){4} \|$/gm)).toHaveLength(4);
  expect(readdirSync(out)).toEqual(['keep', 'ubm.svg', 'weighted.svg']);
});

test('one command tries a method without each of its settings', () => {
  const folders = ['one', 'two'].map((name) => join(dirname(saved('keep', '')), name));
  for (const folder of folders) cpSync('examples/sample', folder, { recursive: true });
  const report = runScript('ablation', ...folders, '--method', 'bic');
  expect(report).toContain('| default | 1.000 | 1.000 | 1.000 |');
  expect(report).toMatch(/^\| without c0( \| [\d.]+){3} \| [02] of 2 \|$/m);
});

test('the set that is left out has no say in its threshold', () => {
  const points = new Map([
    [1, [0.9, 0.25, 0.25]],
    [2, [0.1, 0.5, 0.5]],
  ]);
  expect(leaveEachOut(points).map(({ threshold, heldOut }) => [threshold, heldOut])).toEqual([
    [2, 0.1],
    [1, 0.25],
    [1, 0.25],
  ]);
});

test.each([
  [[1, 2, 1, 3, 1, 2], 'holds'],
  [[-1, -2, -1, -3, -1, -2], 'reversed'],
  [[1, -1, 1, -1, 1, -0.5], 'not shown'],
  [[0, 0, 0, 0, 0, 0], 'equal'],
  [[1, 2], 'too few recordings'],
])('a claim with leads of %j: %s', (leads, expected) => {
  expect(verdict(resamples(leads.length).map((draw) => draw.reduce((sum, i) => sum + leads[i], 0)))).toBe(expected);
});

test('a tally names the readings that disagree with the most', () => {
  const verdicts = Object.entries({ a: 'holds', b: 'reversed', c: 'reversed' });
  expect(tally(verdicts)).toBe('reversed in 2, holds in 1 (a)');
});
