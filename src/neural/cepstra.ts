import { createDctMatrix } from '../features/dct.js';
import type { Kernels } from '../wasm/kernels.generated.js';
import { PinnedBlock } from '../wasm/memory.js';
import { CEPSTRUM_SIZE } from './frame.js';
import { BANDS } from './front-end.js';

/** The coefficient of order n is multiplied by this power of n, which gives all of them about the same spread. */
const LIFTER = 0.65;
const ROW_BYTES = 4 * BANDS;
// Offsets in the block, which begins with the spectrum.
const MATRIX = ROW_BYTES;
const CEPSTRUM = MATRIX + CEPSTRUM_SIZE * ROW_BYTES;

/** The first band above 4.5 kHz. */
const TREBLE_BAND = 53;

/** The rows of the DCT, each multiplied by `scale` of its order. */
function scaledBasis(scale: (order: number) => number): Float64Array {
  return createDctMatrix(BANDS, CEPSTRUM_SIZE, 1).map((value, i) => value * scale(1 + Math.floor(i / BANDS)));
}

let inverse: Float64Array | undefined;

/** How far the bands above 4.5 kHz lie over the mean band, in a cepstrum, as a natural logarithm of power. */
export function trebleLevel(cepstrum: ArrayLike<number>): number {
  inverse ??= scaledBasis((order) => order ** -LIFTER);
  let sum = 0;
  for (let row = 0; row < CEPSTRUM_SIZE; row++) {
    for (let band = TREBLE_BAND; band < BANDS; band++) sum += cepstrum[row] * inverse[row * BANDS + band];
  }
  return sum / (BANDS - TREBLE_BAND);
}

/** Takes the cepstra of the encoder's input, on SIMD. It holds scratch space only, so all streams share one. */
export class CepstrumTransform {
  private readonly block: PinnedBlock<{ kernels: Kernels; address: number; floats: Float32Array }>;

  /** @param unit The natural logarithm of power that an input of 1 stands for. */
  constructor(unit: number) {
    const bytes = CEPSTRUM + 4 * CEPSTRUM_SIZE;
    this.block = new PinnedBlock(bytes, ({ kernels, buffer }, address) => ({
      kernels,
      address,
      floats: new Float32Array(buffer, address, bytes / 4),
    }));
    const matrix = scaledBasis((order) => (unit / 2) * order ** LIFTER);
    this.block.load().floats.set(matrix, MATRIX / 4);
  }

  /**
   * Writes the cepstrum of the mean of a step's two spectra to `out`, from `offset` on.
   * @param step For each band, a shape and a level from each spectrum.
   */
  write(step: Float32Array, out: Float32Array, offset: number): void {
    const { kernels, address, floats } = this.block.load();
    for (let band = 0; band < BANDS; band++) floats[band] = step[4 * band] + step[4 * band + 2];
    kernels.dotRows(address, address + MATRIX, CEPSTRUM_SIZE, ROW_BYTES, address + CEPSTRUM);
    for (let i = 0; i < CEPSTRUM_SIZE; i++) out[offset + i] = floats[CEPSTRUM / 4 + i];
  }
}
