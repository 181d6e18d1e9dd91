// Measures the built package beside its peers, and prints Markdown.
// Usage: npm run bench -- [--quick] [SECTION...]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { checkChoice } from '../src/checks.js';
import { measureSherpa } from './peers.js';
import { figure, printTable, type Target } from './report.js';
import { FULL, QUICK, type Setup } from './setup.js';
import { loadSpeech } from './speech.js';

const SECTIONS = {
  methods: () => import('./sections/methods.js'),
  live: () => import('./sections/live.js'),
  features: () => import('./sections/features.js'),
  startup: () => import('./sections/startup.js'),
  modules: () => import('./sections/modules.js'),
  kernels: () => import('./sections/kernels.js'),
  command: () => import('./sections/command.js'),
  memory: () => import('./sections/memory.js'),
  jobs: () => import('./sections/jobs.js'),
  day: () => import('./sections/day.js'),
  growth: () => import('./sections/growth.js'),
};
type Section = keyof typeof SECTIONS;
const NAMES = Object.keys(SECTIONS) as Section[];

/** Each section gets a process of its own, so that none inherits another's heap or compiled code. */
async function runApart(section: Section, setup: Setup, onTarget: (target: Target) => void): Promise<void> {
  const child = fork(fileURLToPath(import.meta.url), [section, JSON.stringify(setup)], {
    execArgv: ['--expose-gc'],
  });
  const [status] = await once(child.on('message', onTarget), 'close');
  if (status !== 0) process.exitCode = 1;
}

function verdict({ value, must, aim = must, lowerIsBetter }: Target): string {
  const meets = (limit: number): boolean => (lowerIsBetter ? value <= limit : value >= limit);
  if (!meets(must)) return '**missed**';
  return meets(aim) && aim !== must ? 'aim met' : 'met';
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ options: { quick: { type: 'boolean' } }, allowPositionals: true });
  const sections = positionals.length > 0 ? positionals.map((name) => checkChoice('section', name, NAMES)) : NAMES;
  const sizes = values.quick ? QUICK : FULL;
  const needsPeer = sections.includes('methods') || sections.includes('command');
  const speech = await loadSpeech();
  const sherpa = needsPeer ? [sizes.short, sizes.long].map((seconds) => measureSherpa(speech.take(seconds))) : [];

  console.log(
    `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}. Audio: ${speech.name}.`,
  );
  console.log('Speeds are seconds of audio per second of CPU time.');
  if (values.quick) console.log('This is a quick run on short inputs: it shows only that the benchmark works.');
  const targets: Target[] = [];
  for (const section of sections) await runApart(section, { ...sizes, sherpa }, (target) => targets.push(target));

  const rows = targets.map((target) => {
    const limits = [target.must, target.aim].map((limit) => (limit === undefined ? '' : `${limit} ${target.unit}`));
    return [target.name, `${figure(target.value)} ${target.unit}`, ...limits, verdict(target)];
  });
  if (rows.length > 0) printTable('Targets', ['', 'measured', 'must', 'aim', ''], rows);
}

if (process.send) await (await SECTIONS[process.argv[2] as Section]()).default(JSON.parse(process.argv[3]));
else await main();
