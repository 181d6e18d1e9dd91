import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { kwon } from '../../examples/composing/kwon.js';
import { wu } from '../../examples/composing/wu.js';
import { parseRttm } from '../../src/formats/index.js';
import { ubm, weighted } from '../../src/index.js';
import { eventsOf, only } from '../detector/helpers.js';
import { root, run, tool } from './commands.js';
import { sample } from './sample.js';

test("the example of one's own method finds the changes of the sample", () => {
  const times = run(root, tool('tsx'), 'examples/composing/method.ts').split('\n').map(parseFloat);
  const turns = parseRttm(readFileSync(`${root}/examples/sample/conversation.rttm`, 'utf8'));
  expect(times).toEqual(turns.slice(1).map(({ start }) => expect.closeTo(start, 0)));
});

test("the example of property tests for one's own distance passes", () => {
  const output = run(root, tool('tsx'), '--test', '--test-reporter=tap', 'examples/composing/distance.test.ts');
  expect(output).toMatch(/^# pass 5$/m);
});

describe.each([
  ['wu.ts', wu, (sensitivity: number) => ubm({ preset: 'paper', sensitivity })],
  ['kwon.ts', kwon, (sensitivity: number) => weighted({ preset: 'news', sensitivity })],
])('the system in %s', (file, rebuilt, preset) => {
  test('takes under 40 lines, and public imports only', () => {
    const source = readFileSync(`${root}/examples/composing/${file}`, 'utf8');
    expect(source.split('\n').length).toBeLessThan(40);
    expect(source.match(/from '(?!speaker-change\/).*'/g)).toBeNull();
  });

  test("gives the preset's events", () => {
    const [own, expected] = [rebuilt, preset].map((create) =>
      [0.5, 1].flatMap((sensitivity) => eventsOf(create(sensitivity), sample.sampleRate, [sample.samples])),
    );
    expect(only('change', expected).length).toBeGreaterThan(2);
    expect(own).toEqual(expected);
  });
});
