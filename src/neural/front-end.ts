import { createMelFilterBank, type MelFilter } from '../features/mel.js';
import { createPowerSpectrum, type PowerSpectrum } from '../features/spectrum.js';
import { Framer, type FrameListener } from '../signal/framer.js';
import { createWindow } from '../signal/window.js';

export const SAMPLE_RATE = 16_000;
export const FFT_SIZE = 512;
export const HOP_LENGTH = 320;
export const BANDS = 64;

const RUMBLE_CORNER_HZ = 400;

/** What turns a frame into the mel powers that the network reads. Training uses the same. */
export interface FrontEnd {
  readonly spectrum: PowerSpectrum;
  readonly bank: readonly MelFilter[];
}

export function createFrontEnd(): FrontEnd {
  const bank = createMelFilterBank({
    sampleRate: SAMPLE_RATE,
    fftSize: FFT_SIZE,
    bands: BANDS,
    minHz: 60,
    maxHz: 7200,
  });
  return { spectrum: createPowerSpectrum(createWindow('hann', FFT_SIZE), FFT_SIZE), bank: bank.map(emphasise) };
}

/** Frames a stream as if silence came before it, so that every hop completes a frame. */
export function createFramer(onFrame: FrameListener): Framer {
  const framer = new Framer({ frameLength: FFT_SIZE, hop: HOP_LENGTH }, onFrame);
  framer.push(new Float32Array(FFT_SIZE - HOP_LENGTH));
  return framer;
}

/** Pre-emphasis, folded into the filters where it costs nothing. It keeps rumble from setting a frame's level. */
function emphasise({ firstBin, weights }: MelFilter): MelFilter {
  const gain = (bin: number): number => 1 / (1 + ((RUMBLE_CORNER_HZ * FFT_SIZE) / (bin * SAMPLE_RATE)) ** 2);
  return { firstBin, weights: weights.map((weight, i) => weight * gain(firstBin + i)) };
}
