import { checkInteger, checkNumber, checkOptions } from '../checks.js';
import { MAX_AHEAD } from '../decision/tracking/outlook.js';
import { trackRecording } from '../decision/tracking/recording.js';
import { MAX_VOICES } from '../decision/tracking/roster.js';
import { trackLive } from '../decision/tracking/live.js';
import type { TickSink, TrackingOptions } from '../decision/tracking/tracking.js';
import { MAX_RESAMPLING_DELAY, type Method, type Reporter } from '../method.js';
import { Encoder, ENCODER_DELAY, TICK_SAMPLES } from '../models/neural/encoder.js';
import { SAMPLE_RATE } from '../models/neural/front-end.js';
import { TICK_SECONDS } from '../models/neural/tick.js';
import { toNamedVoices, type VoiceProfile } from './voice-profile.js';

export interface NeuralOptions {
  /**
   * The most seconds by which `detectedAt` follows a change's `time`, from 0.5 to 10. Default 2. `Infinity` is the file
   * mode, which is the most accurate and reports everything at the end.
   */
  latency?: number;
  /** From 0 to 1, default 0.5. Higher finds more changes, true and false. */
  sensitivity?: number;
  /** How many people speak, if you know. No more voices than this are told apart. */
  speakers?: number;
  /** People to call by name. Anybody else gets `S1`, `S2` and so on. */
  voices?: readonly VoiceProfile[];
}

/** The learned method: it finds speech, follows each voice, and knows one that returns. */
export function neural(options: NeuralOptions = {}): Method {
  const openSink = prepareTracking(options);
  return {
    sampleRate: SAMPLE_RATE,
    blockSize: TICK_SAMPLES,
    open(report) {
      const sink = openSink(report);
      const encoder = new Encoder((tick) => sink.push(tick));
      return {
        push: (block) => encoder.push(block),
        end(): void {
          encoder.end();
          sink.end();
        },
      };
    },
  };
}

function prepareTracking(options: NeuralOptions): (report: Reporter) => TickSink {
  checkOptions('neural', options, ['latency', 'sensitivity', 'speakers', 'voices']);
  const { latency = 2, sensitivity = 0.5, speakers, voices = [] } = options;
  if (latency !== Infinity) checkNumber('latency (unless it is Infinity)', latency, 0.5, 10);
  const tracking: TrackingOptions = {
    sensitivity: checkNumber('sensitivity', sensitivity, 0, 1),
    speakers: speakers === undefined ? Infinity : checkInteger('speakers', speakers, 1, MAX_VOICES),
    named: toNamedVoices(voices),
  };
  if (latency === Infinity) return (report) => trackRecording(tracking, report);
  const ahead = Math.floor((latency - MAX_RESAMPLING_DELAY) / TICK_SECONDS) - ENCODER_DELAY;
  return (report) => trackLive(Math.min(MAX_AHEAD, ahead), tracking, report);
}
