// Gives the training code the library's own front end, as 32-bit floats on standard output.
//   front-end.ts bank      the mel filters, one row of spectrum bins for each band
//   front-end.ts spectra   the power spectrum of each frame of the 32-bit float samples on standard input
import { buffer } from 'node:stream/consumers';
import { BANDS, createFramer, createFrontEnd, FFT_SIZE, HOP_LENGTH } from '../src/neural/front-end.js';

const BINS = FFT_SIZE / 2 + 1;
const { spectrum, bank } = createFrontEnd();

function bankMatrix(): Float32Array {
  const matrix = new Float32Array(BANDS * BINS);
  bank.forEach(({ firstBin, weights }, band) => matrix.set(weights, band * BINS + firstBin));
  return matrix;
}

function spectra(samples: Float32Array): Float32Array {
  const matrix = new Float32Array(Math.floor(samples.length / HOP_LENGTH) * BINS);
  const power = new Float64Array(BINS);
  createFramer((frame, index) => matrix.set(spectrum(frame, power), index * BINS)).push(samples);
  return matrix;
}

const result =
  process.argv[2] === 'bank'
    ? bankMatrix()
    : spectra(new Float32Array(new Uint8Array(await buffer(process.stdin)).buffer));
process.stdout.write(new Uint8Array(result.buffer));
