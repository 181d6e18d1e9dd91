// Finds the changes in the sample, and prints them beside the true ones.
import { fileURLToPath } from 'node:url';
import { formatTable } from '../src/cli/table.js';
import { evaluate } from '../src/evaluation/index.js';
import { detectSpeakerChanges } from '../src/index.js';
import { readAudio, readLabels } from '../src/node/index.js';

const TOLERANCE = 0.5;

const sample = fileURLToPath(new URL('../examples/sample/conversation', import.meta.url));
const { samples, sampleRate } = await readAudio(`${sample}.flac`);
const turns = await readLabels(`${sample}.rttm`);
const { changes, segments } = detectSpeakerChanges(samples, { sampleRate });

const left = new Set(changes);
const pairs = turns.slice(1).map((turn, index) => {
  const before = turns[index];
  const found = [...left].find(({ time }) => time >= before.end - TOLERANCE && time <= turn.start + TOLERANCE);
  if (found) left.delete(found);
  return { time: turn.start, truth: [`${turn.start.toFixed(2)} s`, `${before.speaker} -> ${turn.speaker}`], found };
});
const rows = [...pairs, ...[...left].map((found) => ({ time: found.time, truth: ['none', ''], found }))]
  .sort((a, b) => a.time - b.time)
  .map(({ truth, found }) =>
    found
      ? [...truth, `${found.time.toFixed(2)} s`, `${found.previous} -> ${found.speaker}`, found.score.toFixed(2)]
      : [...truth, 'missed', '', ''],
  );

const { recall, trueChanges, falseAlarms } = evaluate(turns, segments, { tolerance: TOLERANCE });
const seconds = Math.round(samples.length / sampleRate);
console.log(`examples/sample/conversation.flac: ${seconds} s of synthetic speech, in three of flite's voices.\n`);
console.log(formatTable([['true change', 'voices', 'found', 'labels', 'score'], ...rows]));
console.log(`Found ${Math.round(recall * trueChanges)} of ${trueChanges} changes, and ${falseAlarms} false ones.`);
