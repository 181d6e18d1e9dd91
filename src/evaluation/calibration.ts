import { checkNumber, checkOptions } from '../checks.js';
import { SpeakerChangeDetector } from '../detector/detector.js';
import type { Segment } from '../events.js';
import type { Method } from '../method.js';
import { type ChangeCounts, countChanges, trueChanges } from './changes.js';
import { bestPoint, type CurvePoint, toCurvePoint } from './curves.js';
import type { MatchOptions } from './rates.js';

/** Audio with its true labels. */
export interface LabelledRecording {
  sampleRate: number;
  /** Mono samples, whole or in chunks. Chunks are read once, and not kept. */
  audio: Float32Array | Iterable<Float32Array> | AsyncIterable<Float32Array>;
  reference: readonly Segment[];
}

export type LabelledRecordings = Iterable<LabelledRecording> | AsyncIterable<LabelledRecording>;

export interface CalibrationOptions extends MatchOptions {
  /** Called after each chunk, with the recordings finished and the seconds heard so far. */
  onProgress?: (progress: { recordings: number; seconds: number }) => void;
  /** Gets the error of a recording that fails part-way, which is then left out. By default that ends the run. */
  onError?: (error: unknown) => void;
}

export interface SensitivityCalibration {
  /** The sensitivity with the highest F1. */
  sensitivity: number;
  /** What it scored on the labelled audio. Expect somewhat less on other audio. */
  rates: CurvePoint;
  /** Every sensitivity that was tried. */
  curve: (CurvePoint & { sensitivity: number })[];
}

const SENSITIVITY_STEPS = 20;

/** Runs several methods side by side over labelled audio, and gives the rates of each. The audio is read once. */
export async function compareMethods(
  methods: readonly Method[],
  recordings: LabelledRecordings,
  options: CalibrationOptions = {},
): Promise<CurvePoint[]> {
  checkOptions('calibration', options, ['tolerance', 'minTurn', 'onProgress', 'onError']);
  const tolerance = checkNumber('tolerance', options.tolerance ?? 0.5, 0, Infinity);
  const counts = methods.map((): ChangeCounts[] => []);
  const progress = { recordings: 0, seconds: 0 };
  for await (const { sampleRate, audio, reference } of recordings) {
    const truth = trueChanges(reference, options.minTurn);
    const times = methods.map((): number[] => []);
    const detectors = methods.map((method, index) =>
      new SpeakerChangeDetector({ sampleRate, method }).on('change', ({ time }) => times[index].push(time)),
    );
    try {
      for await (const chunk of ArrayBuffer.isView(audio) ? [audio] : audio) {
        for (const detector of detectors) detector.push(chunk);
        progress.seconds += chunk.length / sampleRate;
        options.onProgress?.({ ...progress });
      }
      for (const detector of detectors) detector.end();
      times.forEach((found, index) => counts[index].push(countChanges(found, truth, tolerance)));
    } catch (error) {
      if (!options.onError) throw error;
      options.onError(error);
    }
    progress.recordings++;
    options.onProgress?.({ ...progress });
  }
  return counts.map(toCurvePoint);
}

/**
 * Finds the sensitivity, in steps of 0.05, at which a method scores the highest F1 on labelled audio.
 * @example `await calibrateSensitivity((sensitivity) => bic({ sensitivity }), recordings)`
 */
export async function calibrateSensitivity(
  createMethod: (sensitivity: number) => Method,
  recordings: LabelledRecordings,
  options: CalibrationOptions = {},
): Promise<SensitivityCalibration> {
  const settings = Array.from({ length: SENSITIVITY_STEPS + 1 }, (_, step) => step / SENSITIVITY_STEPS);
  const methods = settings.map((sensitivity) => createMethod(sensitivity));
  const points = await compareMethods(methods, recordings, options);
  if (points[0].trueChanges === 0) {
    throw new RangeError('the labelled audio that was read has no change of speaker to calibrate on');
  }
  const curve = points.map((point, index) => ({ sensitivity: settings[index], ...point }));
  const { sensitivity, ...rates } = bestPoint(curve);
  return { sensitivity, rates, curve };
}
