import asc from 'assemblyscript/asc';
// The network is not public, so this section alone measures the source.
import { ENCODER_LAYERS, ENCODER_WEIGHTS } from '../../src/neural/encoder.generated.js';
import { ACTIVITY_LAYERS, ACTIVITY_WEIGHTS } from '../../src/neural/activity.generated.js';
import { type Layer, Network, STEPS_PER_RUN } from '../../src/neural/network.js';
import { FRAME_SECONDS } from '../../src/neural/frame.js';
import { printTable } from '../report.js';
import { typicalCpuSeconds } from '../timing.js';

const [ROUNDS, MULTIPLY_ADDS_PER_ROUND] = [1_000_001, 64];

/** Multiply-adds a second, in a loop that does nothing else. */
async function measurePeak(): Promise<number> {
  let binary = new Uint8Array();
  const flags = ['--outFile', 'peak.wasm', '--enable', 'simd', '--runtime', 'stub', '-O3'];
  const { error } = await asc.main(['bench/sections/peak.as.ts', ...flags], {
    writeFile: (_name, contents) => void (binary = Uint8Array.from(contents as Uint8Array)),
  });
  if (error) throw error;
  const multiplyAdd = (await WebAssembly.instantiate(binary)).instance.exports.multiplyAdd as (
    rounds: number,
  ) => number;
  return (ROUNDS * MULTIPLY_ADDS_PER_ROUND) / typicalCpuSeconds(() => multiplyAdd(ROUNDS));
}

function multiplyAddsPerStep({ kind, taps, bands, channels, span, stride, outputs }: Layer): number {
  return kind === 'filter' ? taps * channels : (taps * span * channels * outputs * bands) / stride;
}

export default async function kernels(): Promise<void> {
  const peak = await measurePeak();
  const networks = [
    ['encoder', ENCODER_LAYERS, ENCODER_WEIGHTS] as const,
    ['activity network', ACTIVITY_LAYERS, ACTIVITY_WEIGHTS] as const,
  ];
  const rows = networks.map(([name, layers, weights]) => {
    const network = new Network(layers, weights);
    const state = network.createState();
    for (const input of network.inputs) input.set(input.map((_, i) => Math.sin(i)));
    const perRun = STEPS_PER_RUN * layers.reduce((sum, layer) => sum + multiplyAddsPerStep(layer), 0);
    const rate = perRun / typicalCpuSeconds(() => network.run(state));
    return [name, perRun / FRAME_SECONDS / 1e6, rate / 1e9, (100 * rate) / peak];
  });
  printTable(
    "The networks' kernels, in 16-bit multiply-adds, counting those that are skipped because an input is 0",
    ['', 'millions a second of audio', 'billions a CPU second', '% of the limit'],
    [['128-bit SIMD on registers alone', '', peak / 1e9, 100], ...rows],
  );
}
