import { afterEach, describe, expect, test, vi } from 'vitest';

const { Memory } = WebAssembly;
afterEach(() => void (WebAssembly.Memory = Memory));

/** A fresh copy of the library, in a process that has room for `most` memories. */
async function loadLibrary(most: number) {
  const memories: WebAssembly.Memory[] = [];
  WebAssembly.Memory = class extends Memory {
    constructor(descriptor: WebAssembly.MemoryDescriptor) {
      if (memories.length >= most) throw new RangeError('WebAssembly.Memory(): could not allocate memory');
      super(descriptor);
      memories.push(this);
    }
  };
  vi.resetModules();
  const library = {
    ...(await import('../../src/signal/index.js')),
    ...(await import('../../src/features/index.js')),
    ...(await import('../../src/models/index.js')),
    ...(await import('../../src/neural/index.js')),
  };
  return { memories, library };
}
type Library = Awaited<ReturnType<typeof loadLibrary>>['library'];

const sound = Float32Array.from({ length: 48_000 }, (_, i) => Math.sin(i * i * 1e-5) * Math.sin(i / 900));
const mixtureOf = (components: number, dimension: number) => ({
  weights: Array.from({ length: components }, () => 1 / components),
  means: Array.from({ length: components }, (_, k) => Array.from({ length: dimension }, (_, j) => Math.sin(k + j))),
  variances: Array.from({ length: components }, () => new Array(dimension).fill(1)),
});

/** Makes one of each user of the memory, and returns a function that runs them all on the next of the sound. */
function openUsers(library: Library) {
  const resampler = new library.Resampler({ inputRate: 44_100, outputRate: 16_000 });
  const cepstrum = library.createMfcc({ sampleRate: 16_000, frameLength: 400 });
  const score = library.createMixtureScorer(mixtureOf(16, 13));
  const embedder = new library.Embedder({ sampleRate: 48_000 });
  return () => {
    const frames = embedder.push(sound);
    return [resampler.push(sound), score(cepstrum(sound.subarray(5000, 5400))), frames, library.diarize(frames)];
  };
}

/** What the users give before and after `disturb`. */
async function runAround(most: number, disturb: (library: Library) => void) {
  const { memories, library } = await loadLibrary(most);
  const use = openUsers(library);
  const before = use();
  const { buffer } = memories[0];
  disturb(library);
  return { results: [before, use()], memories, isDetached: buffer.byteLength === 0 };
}

const undisturbed = await runAround(Infinity, () => undefined);

test('all kernels share one memory', () => expect(undisturbed.memories).toHaveLength(1));

test('any number of resamplers, filter banks and mixtures fit in it, and disturb no stream', async () => {
  const { results, memories, isDetached } = await runAround(Infinity, (library) => {
    for (let i = 0; i < 60; i++) {
      library.resample(sound.subarray(0, 500), { inputRate: 8000.5 + 700 * i, outputRate: 16_000 });
      library.mfcc(sound.subarray(0, 20_000), { sampleRate: 16_000, frameLength: 300 * (i + 1), bands: 20 + i });
      library.createMixtureScorer(mixtureOf(200 + i, 40))(new Float64Array(40));
    }
  });
  expect(results).toEqual(undisturbed.results);
  expect(memories).toHaveLength(1);
  expect(isDetached).toBe(false);
});

describe.each([
  ['moves to a larger memory', Infinity, false],
  ['grows the memory, if there is no room for another', 1, true],
])('outsized work %s', (_name, most, detaches) => {
  test('and disturbs no stream', async () => {
    const { results, isDetached } = await runAround(most, (library) => {
      const { MAX_COMPONENTS, MAX_MIXTURE_DIMENSION: dimension } = library;
      const mixture = mixtureOf(MAX_COMPONENTS, dimension);
      const means = mixture.means.map((mean) => mean.map(() => 0));
      const score = library.createMixtureScorer({ ...mixture, means })(new Float64Array(dimension));
      expect(score).toBeCloseTo((-dimension / 2) * Math.log(2 * Math.PI), 6);
      const power = library.createPowerSpectrum(Float64Array.of(1, 1, 1, 1), 2 ** 20)([3, 0, 0, 0]);
      expect(power.every((value) => Math.abs(value - 9) < 1e-9)).toBe(true);
    });
    expect(results).toEqual(undisturbed.results);
    expect(isDetached).toBe(detaches);
  });
});

test('without room for a memory, the error gives the remedy', async () => {
  const { library } = await loadLibrary(0);
  expect(() => library.mfcc(sound, { sampleRate: 16_000 })).toThrow(/ulimit -v.*--disable-wasm-trap-handler/);
});
