import { SAMPLE_RATE } from './protocol.js';

const littleEndian = (value: number, bytes: number): Uint8Array<ArrayBuffer> =>
  Uint8Array.from({ length: bytes }, (_, index) => value >>> (8 * index));

/** A mono WAV file of 16 bits. */
export function toWav(samples: Float32Array): Blob {
  const data = new Int16Array(samples.length);
  samples.forEach((sample, index) => (data[index] = Math.round(32_767 * Math.max(-1, Math.min(1, sample)))));
  const format = {
    encoding: littleEndian(1, 2),
    channels: littleEndian(1, 2),
    sampleRate: littleEndian(SAMPLE_RATE, 4),
    bytesPerSecond: littleEndian(2 * SAMPLE_RATE, 4),
    bytesPerSample: littleEndian(2, 2),
    bitsPerSample: littleEndian(16, 2),
  };
  return chunk('RIFF', ['WAVE', chunk('fmt ', Object.values(format)), chunk('data', [data])]);
}

function chunk(name: string, parts: BlobPart[]): Blob {
  const body = new Blob(parts);
  return new Blob([name, littleEndian(body.size, 4), body]);
}
