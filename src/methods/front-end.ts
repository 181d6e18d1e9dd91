import { checkInteger, checkNumber, checkOptions } from '../checks.js';
import type { FrameAudio } from '../decision/segment-scanner.js';
import { SpeechGate, type SpeechGateOptions } from '../decision/speech-gate.js';
import { energy } from '../features/energy.js';
import { mapFrames } from '../signal/framer.js';
import { PreEmphasis } from '../signal/pre-emphasis.js';
import { checkLength, type Vector } from '../signal/vector.js';

/** How audio is cut into frames, and how speech is told from pauses. */
export interface FrontEndOptions {
  /** The rate of the audio, in Hz. */
  sampleRate: number;
  /** The number of samples in a frame. */
  frameLength: number;
  /** Samples from one frame to the next, up to `frameLength`. By default frames do not overlap. */
  hop?: number;
  /** The pre-emphasis factor, from 0 to 1. The default is 0.97. */
  preEmphasis?: number;
  /** The settings of the speech gate, which hears the pre-emphasised frames. */
  gate?: Omit<SpeechGateOptions, 'frameSeconds'>;
}

/**
 * Computes the features of one frame of speech.
 * @param frame The pre-emphasised samples, `frameLength` of them.
 * @returns The features. The same array may be returned each time.
 */
export type FrameFeatures = (frame: Float32Array) => Vector;

/**
 * The first stage of `ubm`, `weighted` and `bic`, for one stream: pre-emphasis, framing and a speech gate. Each block of
 * `hop` samples completes a frame. Where frames overlap, the first ones begin with zeros.
 * @example
 * ```ts
 * import { FrontEnd } from 'speaker-change/methods';
 *
 * const frontEnd = new FrontEnd({ sampleRate: 16_000, frameLength: 400, hop: 160 });
 * const isSpeech = frontEnd.push(new Float32Array(160));
 * console.log(isSpeech, frontEnd.samples.length, frontEnd.frameSeconds); // false 400 0.01
 * ```
 */
export class FrontEnd implements FrameAudio {
  /** The latest frame, pre-emphasised. The array is reused. */
  readonly samples: Float32Array;
  /** The mean square of the latest frame. */
  energy = 0;
  /** The number of samples that {@link push} takes. */
  readonly hop: number;
  /** Seconds from one frame to the next. */
  readonly frameSeconds: number;
  private readonly newest: Float32Array;
  private readonly emphasis: PreEmphasis;
  private readonly gate: SpeechGate;

  /** @param options The framing, the pre-emphasis and the gate. */
  constructor(options: FrontEndOptions) {
    checkOptions('FrontEnd', options, ['sampleRate', 'frameLength', 'hop', 'preEmphasis', 'gate']);
    const { gate = {} } = options;
    checkOptions('gate', gate, ['marginDb', 'rangeDb', 'floorSeconds']);
    const frameLength = checkInteger('frameLength', options.frameLength, 1, 2 ** 20);
    this.hop = checkInteger('hop', options.hop ?? frameLength, 1, frameLength);
    this.frameSeconds = this.hop / checkNumber('sampleRate', options.sampleRate, 1, 1e6);
    this.samples = new Float32Array(frameLength);
    this.newest = this.samples.subarray(frameLength - this.hop);
    this.emphasis = new PreEmphasis(checkNumber('preEmphasis', options.preEmphasis ?? 0.97, 0, 1));
    this.gate = new SpeechGate({ ...gate, frameSeconds: this.frameSeconds });
  }

  /**
   * Takes the next block, and updates {@link samples} and {@link energy}.
   * @param block Exactly {@link hop} samples.
   * @returns Whether the frame stands out of the background.
   */
  push(block: Vector): boolean {
    const { samples, hop } = this;
    if (block.length !== hop) checkLength('block', block, hop);
    if (hop < samples.length) samples.copyWithin(0, hop);
    this.emphasis.process(block, this.newest);
    return this.gate.push((this.energy = energy(samples)));
  }
}

/**
 * Runs a {@link FrontEnd} over a whole recording, and so gives the frames that a scanner would get.
 * @param samples Mono audio at the front end's sample rate.
 * @param frontEnd The framing, the pre-emphasis and the gate.
 * @param features Computes the features of a frame of speech.
 * @returns For each whole hop, a copy of the frame's features, or `undefined` in a pause.
 * @example
 * ```ts
 * import { createUbmFeatures, speechFeatures, UBM_FRONT_END } from 'speaker-change/methods';
 *
 * declare const samples: Float32Array; // at 8 kHz
 * const frames = speechFeatures(samples, UBM_FRONT_END, createUbmFeatures('lsp'));
 * const firstThreeSeconds = frames.slice(0, 120).filter((frame) => frame !== undefined);
 * ```
 */
export function speechFeatures(
  samples: Vector,
  frontEnd: FrontEndOptions,
  features: FrameFeatures,
): (Float64Array | undefined)[] {
  const stream = new FrontEnd(frontEnd);
  return mapFrames(samples, { frameLength: stream.hop }, (block) =>
    stream.push(block) ? Float64Array.from(features(stream.samples)) : undefined,
  );
}
