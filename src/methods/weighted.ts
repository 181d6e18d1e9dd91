import { PauseSegmenter, type SoundSegment, type Summary } from '../decision/pauses.js';
import { classifySound, soundMeasures, SoundMeter } from '../decision/sound-class.js';
import { SpeechGate } from '../decision/speech-gate.js';
import { energy } from '../features/energy.js';
import { createMfcc } from '../features/mfcc.js';
import { type Method, type Reporter, speakerLabel } from '../method.js';
import { sigmoid } from '../models/sigmoid.js';
import { GaussianStatistics } from '../models/statistics.js';
import { PreEmphasis } from '../signal/pre-emphasis.js';
import { compareWithSegment, compareWithTurn, createStatistics } from './weighted-comparison.js';
import { FRAME_SECONDS, resolveWeighted, type WeightedOptions, type WeightedSettings } from './weighted-settings.js';

export type { WeightedDistance, WeightedOptions } from './weighted-settings.js';

/** The log-odds of a change grow by this much with the logarithm of a squared distance. */
const CONFIDENCE_SLOPE = 2;

/** All that is kept of a segment. */
class SegmentSummary implements Summary {
  readonly sound = new GaussianStatistics(2, { covariance: 'diagonal' });

  constructor(readonly voice: GaussianStatistics) {}

  merge(other: this): void {
    this.sound.merge(other.sound);
    this.voice.merge(other.voice);
  }

  clear(): void {
    this.sound.clear();
    this.voice.clear();
  }
}

/** Classifies and compares the segments of one stream, and reports those that are speech. */
function createJudge(
  settings: WeightedSettings,
  report: Reporter,
): (segment: SoundSegment, summary: SegmentSummary) => void {
  const comparison = (settings.published ? compareWithSegment : compareWithTurn)(settings);
  let turn = 0;
  let previousEnd: number | undefined;
  return ({ start, end }, { sound, voice }) => {
    if (settings.classify && classifySound(soundMeasures(sound)) !== 'speech') return;
    const score = previousEnd === undefined ? 0 : comparison.score(voice, start - previousEnd);
    if (previousEnd !== undefined) report.score(start, score);
    const isChange = score > settings.threshold;
    if (isChange) turn++;
    comparison.remember(voice, isChange);
    const confidence = sigmoid(CONFIDENCE_SLOPE * settings.power * Math.log(score / settings.midpoint));
    report.start(start, speakerLabel(turn), confidence);
    report.stop(end);
    previousEnd = end;
  };
}

/**
 * Kwon and Narayanan's method: cut at pauses, drop music and noise, and compare each segment's mel cepstrum with what
 * came before. A change is reported once its first segment has ended. Each turn gets a label of its own.
 */
export function weighted(options: WeightedOptions = {}): Method {
  const settings = resolveWeighted(options);
  const { sampleRate, frameLength, coefficients } = settings.cepstrum;
  const mfcc = createMfcc(settings.cepstrum);
  return {
    sampleRate,
    blockSize: frameLength,
    open(report) {
      const emphasis = new PreEmphasis();
      const gate = new SpeechGate(settings.gate);
      const meter = new SoundMeter({ frameSeconds: FRAME_SECONDS });
      const createSummary = (): SegmentSummary => new SegmentSummary(createStatistics(settings));
      const segmenter = new PauseSegmenter(settings.pauses, createSummary, createJudge(settings, report));
      const frame = new Float32Array(frameLength);
      const cepstrum = new Float64Array(coefficients);
      return {
        push(block) {
          if (block.length < frameLength) return;
          const level = energy(emphasis.process(block, frame));
          const isSound = gate.push(level);
          const measures = meter.push(frame, level);
          const summary = segmenter.push(isSound);
          summary?.sound.add(measures);
          if (isSound) summary?.voice.add(mfcc(frame, cepstrum));
          report.settle(segmenter.settledUntil);
        },
        end: () => segmenter.end(),
      };
    },
  };
}
