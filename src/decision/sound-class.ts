import { checkNumber, checkOptions } from '../checks.js';
import { energy } from '../features/energy.js';
import { zeroCrossingRate } from '../features/zero-crossings.js';
import { GaussianStatistics } from '../models/statistics.js';
import { mapFrames } from '../signal/framer.js';
import { preEmphasize } from '../signal/pre-emphasis.js';
import type { Vector } from '../signal/vector.js';

/** What a segment of sound holds. */
export type SoundClass = 'speech' | 'music' | 'noise';

/** The two measures by which Kwon and Narayanan tell speech from other sound. Speech is high on both. */
export interface SoundMeasures {
  /** The share of time, from 0 to 1, that lies in runs of low energy. */
  silenceRatio: number;
  /** The standard deviation of the zero-crossing rate, divided by its mean. */
  crossingVariation: number;
}

/** Options of {@link SoundMeter}. */
export interface SoundMeterOptions {
  /** Seconds from one frame to the next. */
  frameSeconds: number;
  /** A frame is low if it lies this many decibels under the mean energy of the last second. The default is 6. */
  silenceDb?: number;
  /** Low frames count as silence once they have lasted this many seconds. The default is 0.04. */
  minSilence?: number;
}

/** The limits between the classes of sound. */
export interface SoundClassOptions {
  /** Sound is speech if its two measures add up to this. The default, 0.4, errs towards keeping speech. */
  speechLevel?: number;
  /** Sound is noise if its `crossingVariation` is under this. The default is 0.12. */
  noiseVariation?: number;
}

const MEAN_SECONDS = 1;

/**
 * Measures each frame of a stream for {@link classifySound}. Add its results to a `new GaussianStatistics(2)` for each
 * segment, and give those statistics to {@link soundMeasures}.
 * @example
 * ```ts
 * import { soundMeasures, SoundMeter } from 'speaker-change/decision';
 * import { GaussianStatistics } from 'speaker-change/models';
 *
 * declare const frames: Float32Array[]; // of 20 ms, pre-emphasised
 * const meter = new SoundMeter({ frameSeconds: 0.02 });
 * const statistics = new GaussianStatistics(2);
 * for (const frame of frames) statistics.add(meter.push(frame));
 * const { silenceRatio, crossingVariation } = soundMeasures(statistics);
 * ```
 */
export class SoundMeter {
  private readonly lowShare: number;
  private readonly minRun: number;
  private readonly meanFrames: number;
  private readonly values = new Float64Array(2);
  private frames = 0;
  private meanEnergy = 0;
  private run = 0;

  /** @param options The frame rate, and what counts as silence. */
  constructor(options: SoundMeterOptions) {
    checkOptions('SoundMeter', options, ['frameSeconds', 'silenceDb', 'minSilence']);
    const frameSeconds = checkNumber('frameSeconds', options.frameSeconds, 0.001, 1);
    this.lowShare = 10 ** (-checkNumber('silenceDb', options.silenceDb ?? 6, 0, 200) / 10);
    this.minRun = Math.max(1, Math.round(checkNumber('minSilence', options.minSilence ?? 0.04, 0, 10) / frameSeconds));
    this.meanFrames = MEAN_SECONDS / frameSeconds;
  }

  /**
   * Takes the next frame.
   * @param frame Its pre-emphasised samples.
   * @param frameEnergy Their mean square, if you have it already.
   * @returns Two values: the frames of silence that this one adds, and its zero-crossing rate. The array is reused.
   */
  push(frame: Vector, frameEnergy = energy(frame)): Float64Array {
    if (this.frames < this.meanFrames) this.frames++;
    this.meanEnergy += (frameEnergy - this.meanEnergy) / this.frames;
    this.run = frameEnergy < this.lowShare * this.meanEnergy ? Math.min(this.run + 1, this.minRun + 1) : 0;
    // The frame that makes a run long enough answers for the whole run so far.
    this.values[0] = this.run === this.minRun ? this.run : Number(this.run > this.minRun);
    this.values[1] = zeroCrossingRate(frame);
    return this.values;
  }
}

/**
 * Computes the two measures of a segment of a stream.
 * @param statistics The statistics of what a {@link SoundMeter} returned for its frames.
 * @returns The silence ratio and the variation of the zero-crossing rate.
 * @example
 * ```ts
 * import { soundMeasures, SoundMeter } from 'speaker-change/decision';
 * import { GaussianStatistics } from 'speaker-change/models';
 *
 * declare const frames: Float32Array[]; // of 20 ms, pre-emphasised
 * const meter = new SoundMeter({ frameSeconds: 0.02 });
 * const statistics = new GaussianStatistics(2);
 * for (const frame of frames) statistics.add(meter.push(frame));
 * const { silenceRatio, crossingVariation } = soundMeasures(statistics);
 * ```
 */
export function soundMeasures(statistics: GaussianStatistics): SoundMeasures {
  return {
    silenceRatio: Math.min(1, statistics.mean[0]),
    crossingVariation: Math.sqrt(statistics.varianceAt(1)) / (statistics.mean[1] || 1),
  };
}

/**
 * Computes the two measures of a stretch of audio, on frames of 20 ms. The default limits of {@link classifySound} suit
 * one to five seconds of it, at 8 or 16 kHz.
 * @param samples Mono audio, without pre-emphasis.
 * @param sampleRate Its rate, in Hz.
 * @returns The silence ratio and the variation of the zero-crossing rate.
 * @example
 * ```ts
 * import { measureSound } from 'speaker-change/decision';
 *
 * const tone = new Float32Array(16_000).map((_, i) => Math.sin((2 * Math.PI * 500 * i) / 16_000));
 * console.log(measureSound(tone, 16_000).silenceRatio); // 0
 * ```
 */
export function measureSound(samples: Vector, sampleRate: number): SoundMeasures {
  const frameLength = Math.round(checkNumber('sampleRate', sampleRate, 1000, 1e6) / 50);
  const meter = new SoundMeter({ frameSeconds: frameLength / sampleRate });
  const statistics = new GaussianStatistics(2);
  mapFrames(preEmphasize(samples), { frameLength }, (frame) => statistics.add(meter.push(frame)));
  return soundMeasures(statistics);
}

/**
 * Classifies a segment as speech, music or noise. One measure may make up for the other, because a background fills the
 * silences of speech, and speech over music or noise counts as speech.
 * @param measures What {@link measureSound} or {@link soundMeasures} returned.
 * @param options The limits between the classes.
 * @returns The class.
 * @example
 * ```ts
 * import { classifySound } from 'speaker-change/decision';
 *
 * console.log(classifySound({ silenceRatio: 0.3, crossingVariation: 0.5 })); // speech
 * ```
 */
export function classifySound(measures: SoundMeasures, options: SoundClassOptions = {}): SoundClass {
  checkOptions('classifySound', options, ['speechLevel', 'noiseVariation']);
  const speechLevel = checkNumber('speechLevel', options.speechLevel ?? 0.4, 0, Infinity);
  const noiseVariation = checkNumber('noiseVariation', options.noiseVariation ?? 0.12, 0, Infinity);
  const { silenceRatio, crossingVariation } = measures;
  if (crossingVariation < noiseVariation) return 'noise';
  return silenceRatio + crossingVariation >= speechLevel ? 'speech' : 'music';
}
