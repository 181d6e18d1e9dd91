import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseRttm } from '../../src/formats/index.js';
import { root, run, tool } from './commands.js';

test("the example of one's own method finds the changes of the sample", () => {
  const times = run(root, tool('tsx'), 'examples/composing/method.ts').split('\n').map(parseFloat);
  const turns = parseRttm(readFileSync(`${root}/examples/sample/conversation.rttm`, 'utf8'));
  expect(times).toEqual(turns.slice(1).map(({ start }) => expect.closeTo(start, 0)));
});

test("the example of property tests for one's own distance passes", () => {
  const output = run(root, tool('tsx'), '--test', '--test-reporter=tap', 'examples/composing/distance.test.ts');
  expect(output).toMatch(/^# pass 5$/m);
});
