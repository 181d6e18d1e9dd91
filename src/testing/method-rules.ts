import type { DetectorEvent } from '../detector/streams.js';
import type { Method } from '../method.js';
import { resample } from '../signal/resampler.js';
import { arbitraryChunks } from './arbitraries.js';
import { chunksOf, eventsOf, listen } from './listening.js';
import { draw } from './search.js';
import { SIGNAL_RATE, steadySounds } from './test-signals.js';

/** The rules that {@link checkMethod} knows. docs/testing.md states each one. */
export const METHOD_RULES = [
  'reports',
  'settling',
  'isolation',
  'blocks',
  'chunking',
  'extremeInput',
  'steadySound',
  'gaps',
] as const;

/** The name of one of the {@link METHOD_RULES}. */
export type MethodRule = (typeof METHOD_RULES)[number];

/** What a rule is tried with. */
export interface Subject {
  method: Method;
  samples: Float32Array;
  sampleRate: number;
  maxDelay: number;
  seed: number;
}

/** Says how the rule is broken, if it is. */
type Rule = (subject: Subject) => string | undefined;

/** A rate that is no method's own, so that the detector resamples. */
const OTHER_RATE = 44_100;
/** Seconds by which a segment may reach into a gap. */
const GAP_MARGIN = 1;

function difference(expected: DetectorEvent[], actual: DetectorEvent[], when: string): string | undefined {
  for (let i = 0; i < Math.max(expected.length, actual.length); i++) {
    const [wanted, got] = [expected[i], actual[i]].map((event) => JSON.stringify(event) ?? 'missing');
    if (wanted !== got) return `event ${i} is ${wanted}, but ${got} ${when}`;
  }
  return undefined;
}

/** The same method, which gets a copy of each block. The copy is spoilt after the call, or else never touched again. */
function withCopiedBlocks(method: Method, isSpoilt: boolean): Method {
  return {
    ...method,
    open(report) {
      const stream = method.open(report);
      const push = (block: Float32Array): void => {
        const copy = block.slice();
        stream.push(copy);
        if (isSpoilt) copy.fill(0.123);
      };
      return { push, end: () => stream.end() };
    },
  };
}

/** The audit does the checking here, and in `extremeInput`. */
const reports: Rule = ({ method, samples, sampleRate }) => {
  for (const share of [1, 0.0194, 0.0834, 0.1732, 0.3714]) {
    eventsOf(method, sampleRate, [samples.subarray(0, Math.round(share * samples.length))]);
  }
  return undefined;
};

const settling: Rule = ({ method, samples, sampleRate, maxDelay }) => {
  if (maxDelay === Infinity) return undefined;
  const { detector } = listen(method, sampleRate);
  let heard = 0;
  for (const audio of [samples, new Float32Array(Math.ceil(2 * maxDelay * sampleRate))]) {
    for (const chunk of chunksOf(audio, Math.ceil(sampleRate / 10))) {
      detector.push(chunk);
      heard += chunk.length / sampleRate;
      if (heard - detector.settledUntil > maxDelay) {
        const times = `only ${detector.settledUntil.toFixed(2)} s of ${heard.toFixed(2)} s are settled`;
        return `${times}; call report.settle() as the stream goes, or raise maxDelay`;
      }
    }
  }
  return undefined;
};

const isolation: Rule = ({ method, samples, sampleRate }) => {
  const alone = eventsOf(method, sampleRate, [samples]);
  const [first, second] = [listen(method, sampleRate), listen(method, sampleRate)];
  for (const chunk of chunksOf(samples, 777)) {
    first.detector.push(chunk);
    second.detector.push(chunk.slice().reverse());
  }
  first.detector.end();
  second.detector.reset();
  second.events.length = 0;
  second.detector.push(samples);
  second.detector.end();
  const remedy = "; keep a stream's state inside open()";
  return (
    difference(alone, first.events, `beside another stream${remedy}`) ??
    difference(alone, second.events, `after reset()${remedy}`)
  );
};

const blocks: Rule = ({ method, samples, sampleRate }) => {
  const [kept, spoilt] = [false, true].map((flag) => eventsOf(withCopiedBlocks(method, flag), sampleRate, [samples]));
  return difference(kept, spoilt, 'when a block is overwritten after push(); copy what you keep');
};

const chunking: Rule = ({ method, samples, sampleRate, seed }) => {
  for (const rate of new Set([sampleRate, OTHER_RATE])) {
    const audio = resample(samples.subarray(0, 18 * sampleRate), { inputRate: sampleRate, outputRate: rate });
    const whole = eventsOf(method, rate, [audio]);
    for (const chunks of [chunksOf(audio, 128), ...draw(arbitraryChunks(audio), 2, seed)]) {
      const found = difference(whole, eventsOf(method, rate, chunks), `when the audio comes in chunks at ${rate} Hz`);
      if (found) return found;
    }
  }
  return undefined;
};

const extremeInput: Rule = ({ method, samples, sampleRate }) => {
  const opening = samples.subarray(0, 14 * sampleRate);
  const huge = opening.map((sample) => Math.max(-1, Math.min(1, sample)) * 3e38);
  const silence = new Float32Array(5 * sampleRate);
  const streams = [
    [],
    [Float32Array.of(0.5)],
    [huge],
    [opening.map((sample) => sample * 1e-40)],
    [silence, opening, silence],
  ];
  for (const chunks of streams) for (const rate of [sampleRate, 22_050]) eventsOf(method, rate, chunks);
  return undefined;
};

const steadySound: Rule = ({ method }) => {
  for (const [name, sound] of Object.entries(steadySounds())) {
    for (const rate of [SIGNAL_RATE, OTHER_RATE]) {
      const events = eventsOf(method, rate, [resample(sound, { inputRate: SIGNAL_RATE, outputRate: rate })]);
      const change = events.find((event) => event.type === 'change');
      if (change) return `it hears a change at ${change.time} s in ${name}, at ${rate} Hz`;
    }
  }
  return undefined;
};

const gaps: Rule = ({ method, samples, sampleRate }) => {
  const cut = Math.round(0.45 * samples.length);
  const from = cut / sampleRate;
  for (const gap of [4, 100_000]) {
    const { detector, events } = listen(method, sampleRate);
    detector.push(samples.subarray(0, cut));
    detector.skip(gap);
    detector.push(samples.subarray(cut));
    detector.end();
    const inside = events.find(
      (event) => event.type === 'segment' && event.end > from + GAP_MARGIN && event.start < from + gap - GAP_MARGIN,
    );
    if (inside) return `${JSON.stringify(inside)} reaches into the ${gap} s that were skipped at ${from} s`;
  }
  return undefined;
};

export const RULES: Record<MethodRule, Rule> = {
  reports,
  settling,
  isolation,
  blocks,
  chunking,
  extremeInput,
  steadySound,
  gaps,
};
