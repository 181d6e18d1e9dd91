import { createMelPowers, type MelPowers } from '../features/mel-powers.js';
import type { PowerSpectrum } from '../features/spectrum.js';
import { sigmoid } from '../models/sigmoid.js';
import type { Kernels } from '../wasm/kernels.generated.js';
import { PinnedBlock } from '../wasm/memory.js';
import { CepstrumTransform } from './cepstra.js';
import { ENCODER_LAYERS, ENCODER_WEIGHTS } from './encoder.generated.js';
import { CEPSTRA, CEPSTRUM_SIZE, FRAME_SIZE, LEVEL, ONSET, OVERLAP, SPEECH, WEIGHT } from './frame.js';
import { BANDS, createFramer, createFrontEnd, FFT_SIZE, HOP_LENGTH } from './front-end.js';
import { Network, STEPS_PER_RUN } from './network.js';

const SPECTRA_PER_STEP = 2;
export const SPECTRA_PER_FRAME = SPECTRA_PER_STEP * STEPS_PER_RUN;
export const FRAME_SAMPLES = SPECTRA_PER_FRAME * HOP_LENGTH;
/** The frames of audio that the encoder must hear beyond the one that it describes. */
export const ENCODER_DELAY = 2;

// The network's input and output layers. training/encoder.py holds the same, and a test compares the two.
const BAND_FLOOR = 3e-6;
const LOG_OFFSET = 6;
const LOG_DIVISOR = 3;
const SILENCE = 1e-14;
const PEAK_SPECTRA = 32;
// Not an object: it would share V8's hidden class with `Activity`, whose fractions keep deoptimising its reader.
const SPEECH_LOGIT = 128;
const OVERLAP_LOGIT = 129;
const WEIGHT_LOGIT = 130;
const ONSET_LOGIT = 131;

interface Shared {
  readonly spectrum: PowerSpectrum;
  readonly melPowers: MelPowers;
  readonly network: Network;
  readonly cepstrum: CepstrumTransform;
  readonly power: Float64Array;
  /** One spectrum's bands, then their sum. */
  readonly scratch: PinnedBlock<{ kernels: Kernels; address: number; bands: Float64Array }>;
}

let shared: Shared | undefined;

function createShared(): Shared {
  const network = new Network(ENCODER_LAYERS, ENCODER_WEIGHTS);
  const { spectrum, bank } = createFrontEnd();
  const scratch = new PinnedBlock(8 * (BANDS + 1), ({ kernels, buffer }, address) => ({
    kernels,
    address,
    bands: new Float64Array(buffer, address, BANDS + 1),
  }));
  return {
    spectrum,
    melPowers: createMelPowers(bank, FFT_SIZE),
    network,
    cepstrum: new CepstrumTransform(LOG_DIVISOR),
    power: new Float64Array(FFT_SIZE / 2 + 1),
    scratch,
  };
}

/** Turns one stream into frames. The array that `onFrame` gets is reused. */
export class Encoder {
  private readonly shared = (shared ??= createShared());
  private readonly network = this.shared.network;
  private readonly state = this.network.createState();
  private readonly framer = createFramer((samples, index) => this.hearWindow(samples, index));
  private readonly mels = Array.from({ length: SPECTRA_PER_FRAME }, () => new Float64Array(BANDS));
  private readonly frame = new Float32Array(FRAME_SIZE);
  /** The total power of each of the latest spectra, in a ring. */
  private readonly powers = new Float64Array(PEAK_SPECTRA);
  /** The cepstra of the frames that the network has not described yet, and of the one that it just has, in a ring. */
  private readonly cepstra = Array.from({ length: ENCODER_DELAY + 1 }, () => new Float32Array(FRAME_SIZE - CEPSTRA));
  private heard = 0;

  constructor(private readonly onFrame: (frame: Float32Array) => void) {}

  /** Takes any number of samples, at 16 kHz. */
  push(samples: Float32Array): void {
    this.framer.push(samples);
  }

  /** Takes the mel powers of one frame's spectra. */
  pushMels(mels: readonly ArrayLike<number>[]): void {
    for (let index = 0; index < SPECTRA_PER_FRAME; index++) this.enterSpectrum(mels[index], index);
    this.network.compressInputs(LOG_OFFSET, LOG_DIVISOR);
    const cepstra = this.cepstra[this.heard % this.cepstra.length];
    for (let step = 0; step < STEPS_PER_RUN; step++) {
      this.shared.cepstrum.write(this.network.inputs[step], cepstra, step * CEPSTRUM_SIZE);
    }
    this.network.run(this.state);
    if (++this.heard > ENCODER_DELAY) this.onFrame(this.readFrame());
  }

  /** Gives the frames that were waiting for audio beyond them. */
  end(): void {
    this.push(new Float32Array(ENCODER_DELAY * FRAME_SAMPLES));
  }

  private hearWindow(samples: Float32Array, index: number): void {
    const { spectrum, melPowers, power } = this.shared;
    melPowers(spectrum(samples, power), this.mels[index % SPECTRA_PER_FRAME]);
    if ((index + 1) % SPECTRA_PER_FRAME === 0) this.pushMels(this.mels);
  }

  /**
   * A spectrum enters as its shape and as its level under the peak of the last 0.64 s. So the stream's gain does not
   * matter, and a bang is soon forgotten.
   */
  private enterSpectrum(mel: ArrayLike<number>, index: number): void {
    const { powers } = this;
    const { kernels, address, bands } = this.shared.scratch.load();
    bands.set(mel);
    kernels.appendSum(address, BANDS);
    const total = bands[BANDS] + BANDS * SILENCE;
    powers[(this.heard * SPECTRA_PER_FRAME + index) % PEAK_SPECTRA] = total;
    let peak = total;
    for (let i = 0; i < powers.length; i++) if (powers[i] > peak) peak = powers[i];
    const level = Math.max(Math.log(total / peak), -14) / 4 + 1;
    // Each band of a step holds a shape and a level from each of its two spectra.
    const input = this.network.inputs[Math.floor(index / SPECTRA_PER_STEP)].byteOffset + 8 * (index % SPECTRA_PER_STEP);
    kernels.enterBands(address, BANDS, SILENCE, 1 / total, BAND_FLOOR, level, input);
  }

  /** A frame is the mean of the network's two steps. */
  private readFrame(): Float32Array {
    const { frame } = this;
    const [first, second] = this.network.outputs;
    const firstSpeech = sigmoid(first[SPEECH_LOGIT]) / 2;
    const secondSpeech = sigmoid(second[SPEECH_LOGIT]) / 2;
    const firstWeight = firstSpeech * sigmoid(first[WEIGHT_LOGIT]);
    const secondWeight = secondSpeech * sigmoid(second[WEIGHT_LOGIT]);
    for (let i = 0; i < WEIGHT; i++) frame[i] = firstWeight * first[i] + secondWeight * second[i];
    frame[WEIGHT] = firstWeight + secondWeight;
    frame[SPEECH] = firstSpeech + secondSpeech;
    frame[OVERLAP] = (sigmoid(first[OVERLAP_LOGIT]) + sigmoid(second[OVERLAP_LOGIT])) / 2;
    frame[ONSET] = (sigmoid(first[ONSET_LOGIT]) + sigmoid(second[ONSET_LOGIT])) / 2;
    const at = ((this.heard - 1 - ENCODER_DELAY) * SPECTRA_PER_FRAME) % PEAK_SPECTRA;
    let power = 0;
    for (let i = at; i < at + SPECTRA_PER_FRAME; i++) power += this.powers[i];
    frame[LEVEL] = frame[WEIGHT] * Math.log(power);
    frame.set(this.cepstra[this.heard % this.cepstra.length], CEPSTRA);
    return frame;
  }
}
