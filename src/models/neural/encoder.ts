import { createMelPowers, type MelPowers } from '../../features/mel-powers.js';
import type { PowerSpectrum } from '../../features/spectrum.js';
import { sigmoid } from '../sigmoid.js';
import { ENCODER_LAYERS, ENCODER_WEIGHTS } from './encoder.generated.js';
import { BANDS, createFramer, createFrontEnd, FRAME_LENGTH, HOP_LENGTH } from './front-end.js';
import { Network, STEPS_PER_RUN } from './network.js';
import { createTick, EMBEDDING, LEVEL, MASS, OVERLAP, SPEECH } from './tick.js';

const FRAMES_PER_STEP = 2;
export const FRAMES_PER_TICK = FRAMES_PER_STEP * STEPS_PER_RUN;
export const TICK_SAMPLES = FRAMES_PER_TICK * HOP_LENGTH;
/** The ticks of audio that the encoder must hear beyond the one that it describes. */
export const ENCODER_DELAY = 2;

// The network's input layer. training/encoder.py holds the same, and a test compares the two.
const BAND_FLOOR = 3e-6;
const LOG_OFFSET = 6;
const LOG_DIVISOR = 3;
const SILENCE = 1e-14;
const PEAK_DECAY = 0.01;

interface Shared {
  readonly spectrum: PowerSpectrum;
  readonly melPowers: MelPowers;
  readonly network: Network;
  readonly power: Float64Array;
}

let shared: Shared | undefined;

function createShared(): Shared {
  const network = new Network(ENCODER_LAYERS, ENCODER_WEIGHTS);
  const { spectrum, bank } = createFrontEnd();
  return {
    spectrum,
    melPowers: createMelPowers(bank, FRAME_LENGTH),
    network,
    power: new Float64Array(FRAME_LENGTH / 2 + 1),
  };
}

/** Turns one stream into ticks. The array that `onTick` gets is reused. */
export class Encoder {
  private readonly shared = (shared ??= createShared());
  private readonly network = this.shared.network;
  private readonly state = this.network.createState();
  private readonly framer = createFramer((frame, index) => this.hearFrame(frame, index));
  private readonly mels = Array.from({ length: FRAMES_PER_TICK }, () => new Float64Array(BANDS));
  private readonly tick = createTick();
  private readonly levels = new Float64Array(ENCODER_DELAY + 1);
  private peak = -Infinity;
  private heard = 0;

  constructor(private readonly onTick: (tick: Float32Array) => void) {}

  /** Takes any number of samples, at 16 kHz. */
  push(samples: Float32Array): void {
    this.framer.push(samples);
  }

  /** Takes the mel powers of one tick's frames. */
  pushMels(mels: readonly ArrayLike<number>[]): void {
    const slot = this.heard++ % this.levels.length;
    this.levels[slot] = 0;
    for (let frame = 0; frame < FRAMES_PER_TICK; frame++) this.enterFrame(mels[frame], frame, slot);
    this.network.compressInputs(LOG_OFFSET, LOG_DIVISOR);
    this.network.run(this.state);
    if (this.heard > ENCODER_DELAY) this.onTick(this.readTick());
  }

  /** Gives the ticks that were waiting for audio beyond them. */
  end(): void {
    this.push(new Float32Array(ENCODER_DELAY * TICK_SAMPLES));
  }

  private hearFrame(frame: Float32Array, index: number): void {
    const { spectrum, melPowers, power } = this.shared;
    melPowers(spectrum(frame, power), this.mels[index % FRAMES_PER_TICK]);
    if ((index + 1) % FRAMES_PER_TICK === 0) this.pushMels(this.mels);
  }

  /** A frame enters as its shape and as its level under the recent peak, so the stream's gain does not matter. */
  private enterFrame(mel: ArrayLike<number>, frame: number, slot: number): void {
    let total = BANDS * SILENCE;
    for (let band = 0; band < BANDS; band++) total += mel[band];
    this.levels[slot] += total;
    const logTotal = Math.log(total);
    this.peak = Math.max(logTotal, this.peak - PEAK_DECAY);
    const level = Math.max(logTotal - this.peak, -14) / 4 + 1;
    const input = this.network.inputs[Math.floor(frame / FRAMES_PER_STEP)];
    const scale = 1 / total;
    for (let band = 0, at = 2 * (frame % FRAMES_PER_STEP); band < BANDS; band++, at += 2 * FRAMES_PER_STEP) {
      input[at] = (mel[band] + SILENCE) * scale + BAND_FLOOR;
      input[at + 1] = level;
    }
  }

  private readTick(): Float32Array {
    const tick = this.tick.fill(0);
    for (let step = 0; step < STEPS_PER_RUN; step++) {
      const output = this.network.outputs[step];
      const speech = sigmoid(output[EMBEDDING]) / STEPS_PER_RUN;
      const mass = speech * sigmoid(output[EMBEDDING + 2]);
      for (let i = 0; i < EMBEDDING; i++) tick[i] += mass * output[i];
      tick[MASS] += mass;
      tick[SPEECH] += speech;
      tick[OVERLAP] += sigmoid(output[EMBEDDING + 1]) / STEPS_PER_RUN;
    }
    tick[LEVEL] = tick[MASS] * Math.log(this.levels[this.heard % this.levels.length]);
    return tick;
  }
}
