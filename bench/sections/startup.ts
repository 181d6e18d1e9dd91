import { COMMAND, measureNode } from '../processes.js';
import { printTable, target } from '../report.js';
import { quantile } from '../timing.js';

const ROUNDS = 11;
const use = (samples: number): string =>
  `new SpeakerChangeDetector({ sampleRate: 48000 }).push(new Float32Array(${samples}).map((_, i) => Math.sin(i)));`;
const IMPORT = "import { SpeakerChangeDetector } from 'speaker-change';";
const asModule = (code: string): string[] => ['--input-type=module', '--eval', code];

const CASES = {
  'empty Node process': ['--eval', '0'],
  '`import`, construct and first `push`': asModule(IMPORT + use(128)),
  'the same with a whole second': asModule(IMPORT + use(48_000)),
  '`require`, construct and first `push`': [
    '--eval',
    `const { SpeakerChangeDetector } = require('speaker-change');${use(128)}`,
  ],
  '`speaker-change --help`': [COMMAND, '--help'],
};

export default function startup(): void {
  // The cases take turns, so that a change in the machine's load reaches them all.
  const rounds = Array.from({ length: ROUNDS }, () => Object.values(CASES).map(measureNode));
  const median = (index: number, key: 'cpu' | 'wall'): number =>
    1000 *
    quantile(
      rounds.map((round) => round[index][key]),
      0.5,
    );
  const ratio = (index: number, key: 'cpu' | 'wall'): number => median(index, key) / median(0, key);
  const rows = Object.keys(CASES).map((name, i) => [
    name,
    median(i, 'cpu'),
    ratio(i, 'cpu'),
    median(i, 'wall'),
    ratio(i, 'wall'),
  ]);
  printTable('Start-up', ['', 'CPU, ms', '× empty', 'wall, ms', '× empty'], rows);
  const name = 'import, construct and first `push`, against an empty process';
  target({ name, value: ratio(1, 'cpu'), unit: '×', must: 3, aim: 1.5, lowerIsBetter: true });
}
