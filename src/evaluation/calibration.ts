import { checkNumber, checkOptions } from '../checks.js';
import { collectDetection, SpeakerChangeDetector } from '../detector/detector.js';
import type { Segment } from '../events.js';
import type { Method } from '../method.js';
import { speakerActivity } from './activity.js';
import { type ChangeCounts, countChanges, reportedChanges, trueChanges } from './changes.js';
import { bestPoint, type CurvePoint, toCurvePoint } from './curves.js';
import type { MatchOptions } from './rates.js';
import type { RegionOptions } from './regions.js';

/** Audio with its true labels. */
export interface LabelledRecording extends RegionOptions {
  /** In Hz. */
  sampleRate: number;
  /** Mono samples, whole or in chunks. Chunks are read once, and not kept. */
  audio: Float32Array | Iterable<Float32Array> | AsyncIterable<Float32Array>;
  /** The true labels. */
  reference: readonly Segment[];
}

/** Recordings, which may be opened one by one as they are needed. */
export type LabelledRecordings = Iterable<LabelledRecording> | AsyncIterable<LabelledRecording>;

/** How to score, and who hears of progress and failures. */
export interface CalibrationOptions extends MatchOptions {
  /** Called after each chunk, with the recordings finished and the seconds heard so far. */
  onProgress?: (progress: { recordings: number; seconds: number }) => void;
  /** Gets the error of a recording that fails part-way, which is then left out. By default that ends the run. */
  onError?: (error: unknown) => void;
}

/** The outcome of {@link calibrateSensitivity}. */
export interface SensitivityCalibration {
  /** The sensitivity with the highest F1. */
  sensitivity: number;
  /** What it scored on the labelled audio. Expect somewhat less on other audio. */
  rates: CurvePoint;
  /** Every sensitivity that was tried. */
  curve: (CurvePoint & {
    /** From 0 to 1. */
    sensitivity: number;
  })[];
}

const SENSITIVITY_STEPS = 20;

/**
 * Runs several methods side by side over labelled audio, and gives the rates of each.
 * @param methods The methods, or settings of one, to compare.
 * @param recordings The audio, which is read once, with its true labels.
 * @param options How to score.
 */
export async function compareMethods(
  methods: readonly Method[],
  recordings: LabelledRecordings,
  options: CalibrationOptions = {},
): Promise<CurvePoint[]> {
  checkOptions('calibration', options, ['tolerance', 'minTurn', 'onProgress', 'onError']);
  const tolerance = checkNumber('tolerance', options.tolerance ?? 0.5, 0, Infinity);
  const counts = methods.map((): ChangeCounts[] => []);
  const progress = { recordings: 0, seconds: 0 };
  for await (const { sampleRate, audio, reference, ...regions } of recordings) {
    const truth = trueChanges(reference, options.minTurn);
    const detectors = methods.map((method) => new SpeakerChangeDetector({ sampleRate, method }));
    const detections = detectors.map(collectDetection);
    try {
      for await (const chunk of ArrayBuffer.isView(audio) ? [audio] : audio) {
        for (const detector of detectors) detector.push(chunk);
        progress.seconds += chunk.length / sampleRate;
        options.onProgress?.({ ...progress });
      }
      for (const detector of detectors) detector.end();
      detections.forEach((detection, index) => {
        const times = reportedChanges(speakerActivity(detection));
        counts[index].push(countChanges(times, truth, tolerance, regions));
      });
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
 *
 * @param createMethod Makes the method with a given sensitivity, from 0 to 1.
 * @param recordings The audio, which is read once, with its true labels.
 * @param options How to score.
 * @example
 * ```ts
 * import { bic } from 'speaker-change';
 * import { calibrateSensitivity, type LabelledRecording } from 'speaker-change/evaluation';
 *
 * declare const recordings: LabelledRecording[];
 * const best = await calibrateSensitivity((sensitivity) => bic({ sensitivity }), recordings);
 * ```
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
