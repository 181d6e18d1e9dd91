// Writes what the naming network learns from: pairs of takes, and whether they are one voice. Usage: trials.ts FOLDER
import { readFileSync } from 'node:fs';
import { createRandom } from '../src/models/random.js';
import { CepstrumLog } from '../src/neural/cepstrum-log.js';
import { featureWriter } from '../src/neural/feature-table.js';
import { accumulate, EMBEDDING_SIZE, SPEECH, WEIGHT } from '../src/neural/frame.js';
import { migrateEmbedding } from '../src/neural/migration.js';
import { type KnownVoice, NAMING_FEATURES } from '../src/neural/naming.js';
import { gatherStatistics, supervectorOf } from '../src/neural/supervector.js';
import { readConversations } from './conversation.js';
import { rowWriter } from './rows.js';

/** The layout of the first encoder's frames. */
const FIRST = { size: 68, weight: 64, speech: 66 };
const TRIALS = 600_000;
/** The share of trials that are one voice, as when a few people are known and some of them speak. */
const PRIOR = 0.1;
/** The parts of each take that are tried, and the fewest frames in one. */
const EXCERPTS = 12;
const SHORTEST = 12;
/** The shares of trials with a migrated profile, and with a live stream's voice, which has no supervector. */
const SHARES = { migrated: 0.2, live: 0.35 };

const [folder] = process.argv.slice(2);
const random = createRandom(1);
const below = (limit: number): number => Math.floor(random() * limit);
const firstFrames = new Float32Array(readFileSync(`${folder}/first-frames.f32`).buffer);
/** For each voice, the number of the person whose speech it was made from. Each voice has two takes. */
const people: number[] = JSON.parse(readFileSync(`${folder}/people.json`, 'utf8'));

function spokenSum(frames: readonly Float32Array[], speech: number): Float32Array {
  const sum = new Float32Array(frames[0].length);
  for (const frame of frames) if (frame[speech] > 0.5) accumulate(sum, frame);
  return sum;
}

function describe(frames: readonly Float32Array[]): KnownVoice {
  const cepstra = new CepstrumLog();
  for (const frame of frames) cepstra.push(frame);
  return {
    name: '',
    sum: spokenSum(frames, SPEECH),
    supervector: supervectorOf(gatherStatistics(cepstra, cepstra.indices())),
    isMigrated: false,
  };
}

function migrate(start: number, length: number): KnownVoice {
  const row = (index: number): Float32Array => firstFrames.subarray(index * FIRST.size, (index + 1) * FIRST.size);
  const rows = Array.from({ length }, (_, index) => row(start + index));
  const old = spokenSum(rows, FIRST.speech);
  const { embedding, voiceprint } = migrateEmbedding([...old.subarray(0, EMBEDDING_SIZE)]);
  return { name: '', sum: Float32Array.from([...embedding, ...voiceprint, old[FIRST.weight]]), isMigrated: true };
}

const takes = Array.from(readConversations(folder), ({ frames }, take) =>
  Array.from({ length: EXCERPTS }, () => {
    // Most are long, as a profile is, and a speaker in a file.
    const length = Math.round(frames.length * (SHORTEST / frames.length) ** (random() ** 1.5));
    const start = below(frames.length - length);
    return {
      today: describe(frames.slice(start, start + length)),
      migrated: migrate(take * frames.length + start, length),
    };
  }),
);

const writeRow = rowWriter(`${folder}/naming.f32`, Object.keys(NAMING_FEATURES).length);
const writeFeatures = featureWriter(NAMING_FEATURES);
for (let trial = 0; trial < TRIALS; trial++) {
  const isSame = random() < PRIOR;
  const first = below(people.length);
  const second = isSame ? first : below(people.length);
  if (!isSame && people[first] === people[second]) continue;
  const day = below(2);
  const { today } = takes[2 * first + day][below(EXCERPTS)];
  const heard = random() < SHARES.live ? { sum: today.sum } : today;
  const known = takes[2 * second + 1 - day][below(EXCERPTS)][random() < SHARES.migrated ? 'migrated' : 'today'];
  if (heard.sum[WEIGHT] > 1 && known.sum[WEIGHT] > 3) writeRow((row) => writeFeatures({ heard, known }, row), [isSame]);
}
