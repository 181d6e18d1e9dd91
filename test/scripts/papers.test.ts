import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { verdict } from '../../scripts/papers/report.js';
import { saved } from '../formats/helpers.js';

test('one command compares every distance of both papers on a labelled folder', () => {
  const out = dirname(saved('keep', ''));
  const args = ['--import', 'tsx', 'scripts/papers/main.ts', 'examples/sample', '--out', out];
  const report = execFileSync(process.execPath, args, { encoding: 'utf8' });
  expect(report).toContain('Recordings: 1. True changes: 6.');
  expect(report.match(/^\| (LSP|MFCC) \| (plain|K-means|D[123]) \|.* [01]\.\d\d \|$/gm)).toHaveLength(10);
  expect(report.match(/^\| (weighted|Mahalanobis|(squared )?Euclidean)( \| [\d.]+ %){4} \|$/gm)).toHaveLength(4);
  expect(readdirSync(out)).toEqual(['keep', 'method-a.svg', 'method-b.svg']);
});

test.each([
  [[1, 2, 1, 3, 1, 2], '**holds**'],
  [[-1, -2, -1, -3, -1, -2], 'reversed'],
  [[1, -1, 1, -1, 1, -0.5], 'not shown'],
  [[0, 0, 0, 0, 0, 0], 'equal'],
  [[1, 2], 'too few'],
])('a claim with leads of %j: %s', (leads, expected) => {
  expect(verdict(leads.length, (indices) => indices.reduce((sum, index) => sum + leads[index], 0))).toContain(expected);
});
