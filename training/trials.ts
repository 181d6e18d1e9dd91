// Writes what the naming network learns from: pairs of takes, and whether they are one voice. Usage: trials.ts FOLDER
import { readFileSync } from 'node:fs';
import { createRandom } from '../src/models/random.js';
import { featureWriter } from '../src/neural/feature-table.js';
import { accumulate, EMBEDDING_SIZE, FRAME_SIZE, SPEECH, WEIGHT } from '../src/neural/frame.js';
import { migrateEmbedding } from '../src/neural/migration.js';
import { type KnownVoice, NAMING_FEATURES } from '../src/neural/naming.js';
import { rowWriter } from './rows.js';

// As in profiles.py.
const TAKES = 3;
const TAKE_FRAMES = 120;
/** The layout of the first encoder's frames. */
const FIRST = { size: 68, weight: 64, speech: 66 };
const TRIALS = 300_000;
/** The share of trials that are one voice, as when a few people are known and some of them speak. */
const PRIOR = 0.1;

const [folder] = process.argv.slice(2);
const random = createRandom(1);
const below = (limit: number): number => Math.floor(random() * limit);
const read = (name: string): ArrayBufferLike => readFileSync(`${folder}/${name}`).buffer;
const [frames, firstFrames] = ['frames.f32', 'first-frames.f32'].map((name) => new Float32Array(read(name)));
/** The voices to try, each with the number of the person whose speech it was made from. */
const voices: { voice: number; person: number }[] = JSON.parse(readFileSync(`${folder}/tried.json`, 'utf8'));

/** The sum of the spoken frames in a first part of a take, of random length. */
function sumOf(values: Float32Array, size: number, speech: number, voice: number, take: number): Float32Array {
  const sum = new Float32Array(size);
  const first = (voice * TAKES + take) * TAKE_FRAMES;
  for (let at = first, end = first + Math.min(TAKE_FRAMES, 12 * 20 ** random()); at < end; at++) {
    if (values[at * size + speech] > 0.5) accumulate(sum, values.subarray(at * size, (at + 1) * size));
  }
  return sum;
}

function knownVoice(voice: number, take: number, isMigrated: boolean): KnownVoice {
  if (!isMigrated) return { name: '', sum: sumOf(frames, FRAME_SIZE, SPEECH, voice, take), isMigrated };
  const old = sumOf(firstFrames, FIRST.size, FIRST.speech, voice, take);
  const { embedding, voiceprint } = migrateEmbedding([...old.subarray(0, EMBEDDING_SIZE)]);
  return { name: '', sum: Float32Array.from([...embedding, ...voiceprint, old[FIRST.weight]]), isMigrated };
}

const writeRow = rowWriter(`${folder}/naming.f32`, Object.keys(NAMING_FEATURES).length);
const writeFeatures = featureWriter(NAMING_FEATURES);
for (let trial = 0; trial < TRIALS; trial++) {
  const isSame = random() < PRIOR;
  const first = voices[below(voices.length)];
  const second = isSame ? first : voices[below(voices.length)];
  if (!isSame && second.person === first.person) continue;
  const take = below(2);
  const heard = sumOf(frames, FRAME_SIZE, SPEECH, first.voice, take);
  const known = knownVoice(second.voice, 1 - take, random() < 0.3);
  if (heard[WEIGHT] > 1 && known.sum[WEIGHT] > 3) writeRow((row) => writeFeatures({ heard, known }, row), [isSame]);
}
