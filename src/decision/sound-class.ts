import { checkNumber, checkOptions } from '../checks.js';
import { energy } from '../features/energy.js';
import { zeroCrossingRate } from '../features/zero-crossings.js';
import { GaussianStatistics } from '../models/statistics.js';
import { mapFrames } from '../signal/framer.js';
import { preEmphasize } from '../signal/pre-emphasis.js';
import type { Vector } from '../signal/vector.js';

export type SoundClass = 'speech' | 'music' | 'noise';

/** The two measures by which Kwon and Narayanan tell speech from other sound. Speech is high on both. */
export interface SoundMeasures {
  /** The share of time that lies in runs of low energy. */
  silenceRatio: number;
  /** The standard deviation of the zero-crossing rate, divided by its mean. */
  crossingVariation: number;
}

export interface SoundMeterOptions {
  /** From one frame to the next. */
  frameSeconds: number;
  /** A frame is low if it lies this many decibels under the mean energy of the last second. Default 6. */
  silenceDb?: number;
  /** Low frames count as silence once they have lasted this many seconds. Default 0.04. */
  minSilence?: number;
}

export interface SoundClassOptions {
  /** Sound is speech if its two measures add up to this. Default 0.4, which errs towards keeping speech. */
  speechLevel?: number;
  /** Sound is noise if its `crossingVariation` is under this. Default 0.12. */
  noiseVariation?: number;
}

const MEAN_SECONDS = 1;

/** Measures each frame of a stream. Sum its results up in `new GaussianStatistics(2)` for {@link soundMeasures}. */
export class SoundMeter {
  private readonly lowShare: number;
  private readonly minRun: number;
  private readonly meanFrames: number;
  private readonly values = new Float64Array(2);
  private frames = 0;
  private meanEnergy = 0;
  private run = 0;

  constructor(options: SoundMeterOptions) {
    checkOptions('SoundMeter', options, ['frameSeconds', 'silenceDb', 'minSilence']);
    const frameSeconds = checkNumber('frameSeconds', options.frameSeconds, 0.001, 1);
    this.lowShare = 10 ** (-checkNumber('silenceDb', options.silenceDb ?? 6, 0, 200) / 10);
    this.minRun = Math.max(1, Math.round(checkNumber('minSilence', options.minSilence ?? 0.04, 0, 10) / frameSeconds));
    this.meanFrames = MEAN_SECONDS / frameSeconds;
  }

  /**
   * Takes the next pre-emphasised frame, and its energy if that is at hand.
   * @returns The frames of silence that it adds, and its zero-crossing rate. The array is reused.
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

/** The measures of a segment, from the statistics of what a {@link SoundMeter} gave for its frames. */
export function soundMeasures(statistics: GaussianStatistics): SoundMeasures {
  return {
    silenceRatio: Math.min(1, statistics.mean[0]),
    crossingVariation: Math.sqrt(statistics.varianceAt(1)) / (statistics.mean[1] || 1),
  };
}

/** The measures of a stretch of audio. The default class limits suit one to five seconds of it, at 8 or 16 kHz. */
export function measureSound(samples: Vector, sampleRate: number): SoundMeasures {
  const frameLength = Math.round(checkNumber('sampleRate', sampleRate, 1000, 1e6) / 50);
  const meter = new SoundMeter({ frameSeconds: frameLength / sampleRate });
  const statistics = new GaussianStatistics(2);
  mapFrames(preEmphasize(samples), { frameLength }, (frame) => statistics.add(meter.push(frame)));
  return soundMeasures(statistics);
}

/**
 * Speech, music or noise. One measure may make up for the other, since a background fills the silences of speech, and
 * speech over music or noise counts as speech.
 */
export function classifySound(measures: SoundMeasures, options: SoundClassOptions = {}): SoundClass {
  checkOptions('classifySound', options, ['speechLevel', 'noiseVariation']);
  const speechLevel = checkNumber('speechLevel', options.speechLevel ?? 0.4, 0, Infinity);
  const noiseVariation = checkNumber('noiseVariation', options.noiseVariation ?? 0.12, 0, Infinity);
  const { silenceRatio, crossingVariation } = measures;
  if (crossingVariation < noiseVariation) return 'noise';
  return silenceRatio + crossingVariation >= speechLevel ? 'speech' : 'music';
}
