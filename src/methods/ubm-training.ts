import { checkInteger, checkNumber, checkOptions, describeValue } from '../checks.js';
import { trainMixture, type TrainingProgress } from '../models/em.js';
import { MAX_COMPONENTS, type Mixture } from '../models/mixture.js';
import { createRandom, reservoirSlot } from '../models/random.js';
import { Framer } from '../signal/framer.js';
import { checkSamples } from '../signal/samples.js';
import type { Frames } from '../signal/vector.js';
import { FrontEnd } from './front-end.js';
import {
  createUbmFeatures,
  DIMENSIONS,
  FEATURES,
  FRAME_LENGTH,
  FRAME_SECONDS,
  UBM_FRONT_END,
  UBM_SAMPLE_RATE,
  type UbmFeature,
} from './ubm-front-end.js';
import type { BackgroundModels } from './ubm-models.js';

export { UBM_SAMPLE_RATE };

/** Mono audio at {@link UBM_SAMPLE_RATE}, either whole or in chunks. */
export type TrainingRecording = Float32Array | Iterable<Float32Array> | AsyncIterable<Float32Array>;

/** What {@link trainBackgroundModels} reports: first the audio that it has read, then the iterations of each mixture. */
export type BackgroundTrainingProgress =
  | {
      /** The recordings are being read. */
      stage: 'reading';
      /** Seconds of audio read so far. */
      seconds: number;
    }
  | ({
      /** The feature whose mixture is being trained. */
      stage: 'lsp' | 'mfcc';
    } & TrainingProgress);

/** Options of {@link trainBackgroundModels}. */
export interface BackgroundTrainingOptions {
  /** The number of Gaussians in each mixture. The default is 64. */
  components?: number;
  /** The most EM iterations for each mixture. The default is 15. */
  iterations?: number;
  /** The most hours of speech to hold, at 15 MB each. Of more speech, an even sample is kept. The default is 13. */
  maxHours?: number;
  /** The seed of the sampling and of the K-means start. The default is 1. */
  seed?: number;
  /**
   * Is called after each chunk of audio and each iteration.
   * @param progress The stage, and how far it has come.
   */
  onProgress?: (progress: BackgroundTrainingProgress) => void;
}

const BATCH_FRAMES = 4096;
/** With fewer frames for each component, a mixture learns its data by heart. */
const MIN_FRAMES_PER_COMPONENT = 10;

/** The features of many frames, in batches that are allocated as they fill. */
class FrameStore {
  private readonly batches: Float32Array[] = [];
  private count = 0;

  constructor(private readonly dimension: number) {}

  set(slot: number, values: Float64Array): void {
    const batch = (this.batches[Math.floor(slot / BATCH_FRAMES)] ??= new Float32Array(BATCH_FRAMES * this.dimension));
    batch.set(values, (slot % BATCH_FRAMES) * this.dimension);
    this.count = Math.max(this.count, slot + 1);
  }

  *read(): Iterable<Frames> {
    const { dimension } = this;
    const values = new Float64Array(BATCH_FRAMES * dimension);
    const frames = Array.from({ length: BATCH_FRAMES }, (_, i) => values.subarray(i * dimension, (i + 1) * dimension));
    for (const [index, batch] of this.batches.entries()) {
      values.set(batch);
      yield frames.slice(0, this.count - index * BATCH_FRAMES);
    }
  }
}

/**
 * Trains the two background models of `ubm()` on speech from many voices. Each recording is read once, its silence is
 * dropped, and no labels are needed. The same audio and seed give the same models.
 * @param recordings Mono audio at 8 kHz.
 * @param options The size of the mixtures, and the limits on time and memory.
 * @returns The two mixtures.
 * @example
 * ```ts
 * import { trainBackgroundModels, ubm } from 'speaker-change';
 *
 * declare const recordings: Float32Array[];
 * const method = ubm({ backgroundModels: await trainBackgroundModels(recordings, { components: 32 }) });
 * ```
 */
export async function trainBackgroundModels(
  recordings: Iterable<TrainingRecording> | AsyncIterable<TrainingRecording>,
  options: BackgroundTrainingOptions = {},
): Promise<BackgroundModels> {
  checkOptions('trainBackgroundModels', options, ['components', 'iterations', 'maxHours', 'seed', 'onProgress']);
  const { seed = 1, onProgress } = options;
  const components = checkInteger('components', options.components ?? 64, 1, MAX_COMPONENTS);
  const iterations = checkInteger('iterations', options.iterations ?? 15, 1, 1e6);
  const needed = components * MIN_FRAMES_PER_COMPONENT;
  const hours = checkNumber('maxHours', options.maxHours ?? 13, (needed * FRAME_SECONDS) / 3600, 1000);
  const capacity = Math.round((hours * 3600) / FRAME_SECONDS);
  const random = createRandom(seed);
  const features = FEATURES.map((name) => {
    const dimension = DIMENSIONS[name];
    return { extract: createUbmFeatures(name), values: new Float64Array(dimension), store: new FrameStore(dimension) };
  });

  let speechFrames = 0;
  let samples = 0;
  for await (const recording of recordings) {
    if (typeof recording !== 'object') {
      throw new TypeError(`each recording must be a Float32Array or chunks of one, got ${describeValue(recording)}`);
    }
    const frontEnd = new FrontEnd(UBM_FRONT_END);
    const framer = new Framer({ frameLength: FRAME_LENGTH }, (frame) => {
      const slot = frontEnd.push(frame) ? reservoirSlot(speechFrames++, capacity, random) : -1;
      if (slot >= 0)
        for (const { extract, values, store } of features) store.set(slot, extract(frontEnd.samples, values));
    });
    for await (const chunk of ArrayBuffer.isView(recording) ? [recording] : recording) {
      framer.push(checkSamples('each chunk of a recording', chunk));
      samples += chunk.length;
      onProgress?.({ stage: 'reading', seconds: samples / UBM_SAMPLE_RATE });
    }
  }
  if (speechFrames < needed) {
    const [least, found] = [needed, speechFrames].map((frames) => (frames * FRAME_SECONDS).toFixed(1));
    throw new RangeError(`${components} components need at least ${least} s of speech, but the audio holds ${found} s`);
  }

  const train = (stage: UbmFeature): Mixture =>
    trainMixture(() => features[FEATURES.indexOf(stage)].store.read(), {
      components,
      iterations,
      seed,
      onProgress: (progress) => onProgress?.({ stage, ...progress }),
    });
  return { lsp: train('lsp'), mfcc: train('mfcc') };
}
