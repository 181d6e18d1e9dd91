// Trains the supervector's classes of sound on clean voices, and writes them to classes.json in their folder. Then it writes
// how each voice of each scene shifts the classes. Usage: sound-classes.ts CLEAN_FOLDER CASTS_FOLDER VOICES_IN_A_CAST
import { writeFileSync } from 'node:fs';
import { trainMixture } from '../src/models/index.js';
import { CepstrumLog } from '../src/neural/cepstrum-log.js';
import { CEPSTRUM_SIZE } from '../src/neural/frame.js';
import { gatherStatistics, SUPERVECTOR_SIZE } from '../src/neural/supervector.js';
import { CepstralMoments, CLASS_COUNT, SoundClasses } from '../src/neural/voice-statistics.js';
import { readConversations } from './conversation.js';
import { rowWriter } from './rows.js';

/** For each voice of each scene, the frames in which it is heard clearly and alone. */
function* voicesIn(folder: string, voices: number): Generator<{ log: CepstrumLog; own: number[] }> {
  for (const { frames, talkers } of readConversations(folder)) {
    const log = new CepstrumLog();
    for (const frame of frames) log.push(frame);
    for (let voice = 0; voice < voices; voice++) {
      yield { log, own: [...talkers.keys()].filter((index) => talkers[index] === 1 << voice && log.has(index)) };
    }
  }
}

function normalisedCepstra({ log, own }: { log: CepstrumLog; own: number[] }): Float32Array[] {
  const [moments, cepstra] = [new CepstralMoments(), [] as Float32Array[]];
  const add = (cepstrum: Float32Array): void =>
    void cepstra.push(moments.normalise(cepstrum, new Float32Array(CEPSTRUM_SIZE)));
  for (const counter of [moments, { add }]) for (const index of own) log.addTo(index, counter);
  return moments.isKnown && moments.isWideband ? cepstra : [];
}

const [clean, casts, castVoices] = process.argv.slice(2);
const sample = voicesIn(clean, 1)
  .flatMap(normalisedCepstra)
  .filter((_, index) => index % 2 === 0)
  .toArray();
const classes = new SoundClasses(trainMixture(sample, { components: CLASS_COUNT, iterations: 25 }));
const plain = (_: string, value: unknown): unknown => (value instanceof Float64Array ? [...value] : value);
writeFileSync(`${clean}/classes.json`, JSON.stringify(classes.mixture, plain));
for (const [folder, voices] of [[clean, 1] as const, [casts, Number(castVoices)] as const]) {
  const writeRow = rowWriter(`${folder}/shifts.f32`, SUPERVECTOR_SIZE);
  for (const { log, own } of voicesIn(folder, voices)) {
    const shifts = gatherStatistics(log, own, classes).shifts();
    writeRow((row) => row.set(shifts ?? []), [shifts !== undefined]);
  }
}
