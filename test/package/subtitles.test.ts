import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseSrt, parseVtt } from '../../src/transcripts/index.js';
import { root, run, tool } from './commands.js';

test('the subtitles example keeps every cue, and gives each turn another voice than the one before', () => {
  const output = run(root, tool('tsx'), 'examples/subtitles/label.ts');
  expect(parseVtt(output)).toEqual(parseSrt(readFileSync(`${root}/examples/subtitles/conversation.srt`, 'utf8')));
  const voices = [...output.matchAll(/<v (\w+)>/g)].map(([, name]) => name);
  expect(voices.filter((name, index) => name !== voices[index - 1])).toHaveLength(7);
});
