import { saveBackgroundModels } from '../../methods/ubm-models.js';
import { type BackgroundTrainingProgress, trainBackgroundModels, UBM_SAMPLE_RATE } from '../../methods/ubm-training.js';
import { Resampler } from '../../signal/resampler.js';
import { findRecordings, openNamed } from '../inputs.js';
import { clearLine, complain } from '../messages.js';
import type { AudioFlags } from '../options.js';
import { openOutput, type OutputFlags } from '../output.js';
import { minutesHeard, progressLine } from '../progress.js';

interface TrainFlags extends AudioFlags, OutputFlags {
  components?: number;
  iterations?: number;
  seed?: number;
}

/** A bad file is named. What it held before the damage is still speech, and is used. */
async function* readForTraining(file: string, flags: AudioFlags): AsyncGenerator<Float32Array> {
  try {
    const { sampleRate, audio } = await openNamed(file, flags);
    const resampler = new Resampler({ inputRate: sampleRate, outputRate: UBM_SAMPLE_RATE });
    for await (const chunk of audio) yield resampler.push(chunk);
    yield resampler.end();
  } catch (error) {
    complain(error);
  }
}

function describeProgress(progress: BackgroundTrainingProgress): string {
  if (progress.stage === 'reading') return `reading, ${minutesHeard(progress.seconds)}`;
  return `training on ${progress.stage.toUpperCase()}, iteration ${progress.iteration} of ${progress.iterations}`;
}

/** Trains the background models of the `ubm` method. */
export async function trainUbm(paths: string[], flags: TrainFlags): Promise<void> {
  const { components, iterations, seed } = flags;
  const files = await findRecordings(paths);
  if (files.length === 0) return;
  const write = await openOutput(flags, 'background-models.json', { inputs: files, isCostly: true });
  const show = progressLine();
  const models = await trainBackgroundModels(
    files.map((file) => readForTraining(file, flags)),
    { components, iterations, seed, onProgress: (progress) => show(() => describeProgress(progress)) },
  );
  clearLine();
  await write(saveBackgroundModels(models));
}
