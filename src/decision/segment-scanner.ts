import { checkChoice, checkNumber, checkOptions } from '../checks.js';
import type { Reporter } from '../method.js';
import { DIAGONAL, GaussianStatistics, type StatisticsOptions } from '../models/statistics.js';
import type { Vector } from '../signal/vector.js';
import { checkFunction } from '../signal/check-function.js';
import { PAUSE_OPTIONS, type PauseOptions, PauseSegmenter, type SoundSegment, type Summary } from './pauses.js';
import type { SegmentComparison } from './segment-comparison.js';
import { SegmentWriter } from './segment-writer.js';
import { Sensitivity, type SensitivityOptions } from './sensitivity.js';
import { classifySound, soundMeasures, SoundMeter } from './sound-class.js';

/** The audio of one frame. */
export interface FrameAudio {
  /** Its pre-emphasised samples. The array is reused. */
  readonly samples: Float32Array;
  /** The mean of their squares. */
  readonly energy: number;
}

/** Options of {@link SegmentScanner}. */
export interface SegmentScannerOptions extends PauseOptions, SensitivityOptions {
  /** The number of values in a frame's features. */
  dimension: number;
  /** A new result of {@link compareWithSegment} or {@link compareWithTurn}, or a comparison of your own. */
  comparison: SegmentComparison;
  /** A score above this is a change. */
  threshold: number;
  /** A sensitivity of 0 multiplies the threshold by this, and one of 1 divides it by this. The default is `√12`. */
  sensitivityRange?: number;
  /** Whether segments of music and noise are left out. The default is `true`. */
  classify?: boolean;
  /** What is kept of a segment's features besides their mean. The default is `'diagonal'`: the variances. */
  covariance?: StatisticsOptions['covariance'];
}

/** With the default range, this makes the confidence `score² / (score² + threshold²)`. */
const ODDS_AT_RANGE = 12;

/** All that is kept of a segment. */
class SegmentSummary implements Summary {
  readonly sound = new GaussianStatistics(2, DIAGONAL);

  constructor(readonly features: GaussianStatistics) {}

  merge(other: this): void {
    this.sound.merge(other.sound);
    this.features.merge(other.features);
  }

  clear(): void {
    this.sound.clear();
    this.features.clear();
  }
}

/**
 * Finds changes as Kwon and Narayanan do, with any distance and in fixed memory. It cuts the stream at pauses, drops the
 * segments that are music or noise, and scores each of the others against what came before. It reports the segments,
 * their scores, and how far the stream is decided.
 * @example
 * ```ts
 * import type { Reporter } from 'speaker-change/core';
 * import { compareWithSegment, SegmentScanner } from 'speaker-change/decision';
 * import { mahalanobisDistance } from 'speaker-change/distances';
 *
 * const openScanner = (report: Reporter, frameSeconds: number) =>
 *   new SegmentScanner(report, {
 *     frameSeconds,
 *     dimension: 13,
 *     minSegment: 2,
 *     maxPause: 2,
 *     comparison: compareWithSegment(mahalanobisDistance),
 *     threshold: 2,
 *   });
 * ```
 */
export class SegmentScanner {
  private readonly frameSeconds: number;
  private readonly comparison: SegmentComparison;
  private readonly sensitivity: Sensitivity;
  private readonly threshold: number;
  private readonly meter?: SoundMeter;
  private readonly segmenter: PauseSegmenter<SegmentSummary>;
  private readonly writer: SegmentWriter;
  private previousEnd?: number;

  /**
   * @param report The reporter that the method's `open` was given.
   * @param options How to cut, compare and decide.
   */
  constructor(
    private readonly report: Reporter,
    options: SegmentScannerOptions,
  ) {
    const own = ['dimension', 'comparison', 'threshold', 'sensitivity', 'sensitivityRange', 'classify', 'covariance'];
    checkOptions('SegmentScanner', options, [...own, ...PAUSE_OPTIONS]);
    const { dimension, comparison, threshold, sensitivity, sensitivityRange, classify, covariance, ...pauses } =
      options;
    const { frameSeconds } = pauses;
    checkFunction('comparison.score', comparison?.score);
    this.frameSeconds = frameSeconds;
    this.comparison = comparison;
    const range = sensitivityRange ?? Math.sqrt(ODDS_AT_RANGE);
    this.sensitivity = new Sensitivity({ sensitivity, sensitivityRange: range }, ODDS_AT_RANGE);
    this.threshold = this.sensitivity.scale * checkNumber('threshold', threshold, 0, Infinity);
    if (checkChoice('classify', classify ?? true, [true, false])) this.meter = new SoundMeter({ frameSeconds });
    this.segmenter = new PauseSegmenter(
      pauses,
      () => new SegmentSummary(new GaussianStatistics(dimension, { covariance: covariance ?? 'diagonal' })),
      (segment, summary) => this.decide(segment, summary),
    );
    this.writer = new SegmentWriter(report, { frameSeconds });
  }

  /**
   * Takes the next frame.
   * @param features Its features, or `undefined` if it lies under the speech gate.
   * @param audio Its audio, from which segments are classified.
   */
  push(features: Vector | undefined, audio: FrameAudio): void {
    const measures = this.meter?.push(audio.samples, audio.energy);
    const summary = this.segmenter.push(features !== undefined);
    if (measures) summary?.sound.add(measures);
    if (features) summary?.features.add(features);
    this.report.settle(this.segmenter.settledUntil);
  }

  /** Reports what is left at the end of the stream. */
  end(): void {
    this.segmenter.end();
  }

  private decide({ start, end }: SoundSegment, { sound, features }: SegmentSummary): void {
    if (this.meter && classifySound(soundMeasures(sound)) !== 'speech') return;
    const { comparison, writer, previousEnd, threshold } = this;
    const first = Math.round(start / this.frameSeconds);
    let score = 0;
    if (previousEnd !== undefined) {
      score = checkNumber('the distance', comparison.score(features, start - previousEnd), 0, Number.MAX_VALUE);
      this.report.score(start, score);
    }
    comparison.remember(features, score > threshold);
    if (score > threshold) writer.change(first, this.sensitivity.confidence(score, threshold));
    writer.speech(first, Math.round(end / this.frameSeconds) - first);
    writer.close();
    this.previousEnd = end;
  }
}
