import { saveBackgroundModels } from '../../methods/ubm-models.js';
import { type BackgroundTrainingProgress, trainBackgroundModels, UBM_SAMPLE_RATE } from '../../methods/ubm-training.js';
import { Resampler } from '../../signal/resampler.js';
import { findRecordings, openNamed } from '../inputs.js';
import { clearLine, complain } from '../messages.js';
import type { ChannelFlags } from '../options.js';
import { openOutput } from '../output.js';
import { minutesHeard, progressLine } from '../progress.js';

interface TrainFlags extends ChannelFlags {
  components?: number;
  iterations?: number;
  seed?: number;
  out?: string;
}

/** A bad file is named. What it held before the damage is still speech, and is used. */
async function* readForTraining(file: string, channel: number | undefined): AsyncGenerator<Float32Array> {
  try {
    const { sampleRate, audio } = await openNamed(file, channel);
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
export async function trainUbm(paths: string[], { channel, out, ...options }: TrainFlags): Promise<void> {
  const files = await findRecordings(paths);
  if (files.length === 0) return;
  const write = await openOutput(out, 'background-models.json', files);
  const show = progressLine();
  const models = await trainBackgroundModels(
    files.map((file) => readForTraining(file, channel)),
    { ...options, onProgress: (progress) => show(() => describeProgress(progress)) },
  );
  clearLine();
  await write(saveBackgroundModels(models));
}
