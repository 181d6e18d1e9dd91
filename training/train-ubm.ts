// Trains the background models that the package ships: npm run train:ubm [-- FOLDER]
// FOLDER holds audio files and an index.tsv whose first and fourth columns are each clip's file and kind.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { saveBackgroundModels } from '../src/methods/ubm-models.js';
import { trainBackgroundModels, UBM_SAMPLE_RATE } from '../src/methods/ubm-training.js';
import type { Mixture } from '../src/models/index.js';
import { openAudio } from '../src/node/index.js';
import { Resampler } from '../src/signal/resampler.js';
import type { Vector } from '../src/signal/vector.js';

const OUTPUT = new URL('../src/methods/ubm-models.generated.ts', import.meta.url);
/** Far finer than EM's own uncertainty, at a quarter of the size. */
const DIGITS = 4;

async function* read(path: string): AsyncIterable<Float32Array> {
  console.error(`reading ${path}`);
  const audio = await openAudio(path);
  const resampler = new Resampler({ inputRate: audio.sampleRate, outputRate: UBM_SAMPLE_RATE });
  for await (const chunk of audio) yield resampler.push(chunk);
  yield resampler.end();
}

function rounded({ weights, means, variances }: Mixture): Mixture {
  const round = (values: Vector): number[] => Array.from(values, (value) => Number(value.toPrecision(DIGITS)));
  return { weights: round(weights), means: means.map(round), variances: variances.map(round) };
}

const folder = process.argv[2] ?? '../shared/train';
const clips = readFileSync(join(folder, 'index.tsv'), 'utf8')
  .split('\n')
  .map((line) => line.split('\t'));
const files = new Set(clips.filter((clip) => clip[3] === 'speech').map(([file]) => join(folder, file)));
const { lsp, mfcc } = await trainBackgroundModels([...files].map(read), {
  onProgress(progress) {
    if (progress.stage === 'reading') return;
    console.error(`${progress.stage} ${progress.iteration}/${progress.iterations}: ${progress.logLikelihood}`);
  },
});
const data = saveBackgroundModels({ lsp: rounded(lsp), mfcc: rounded(mfcc) }).trim();
const header = [
  '// A background-model file, made by `npm run train:ubm`. Do not edit.',
  '// Contains information from CREMA-D, which is available under the ODbL 1.0. docs/model-card.md credits all the data.',
];
writeFileSync(OUTPUT, `${header.join('\n')}\nexport const SHIPPED_MODELS: string = '${data}';\n`);
