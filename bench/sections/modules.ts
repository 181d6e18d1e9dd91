import * as decision from 'speaker-change/decision';
import * as distances from 'speaker-change/distances';
import * as evaluation from 'speaker-change/evaluation';
import * as features from 'speaker-change/features';
import * as models from 'speaker-change/models';
import * as signal from 'speaker-change/signal';
import { bic, detectSpeakerChanges, formatDetection, labelTranscript, parseRttm } from 'speaker-change';
import { meydaMfcc } from '../peers.js';
import { duration, printTable, target } from '../report.js';
import type { Setup } from '../setup.js';
import { loadSpeech, RATE, type Speech } from '../speech.js';
import { typicalCpuSeconds } from '../timing.js';

const [FRAME, HOP, BANDS, COEFFICIENTS] = [512, 160, 26, 13];
const FRAMING = { frameLength: FRAME, hop: HOP };
/** Distances compare abutting windows of 2 s, every 0.5 s. */
const [WINDOW, STEP] = [200, 50];

type Cases = Record<string, () => unknown>;

function signalCases(speech: Speech, seconds: number): Cases {
  const [samples, wide] = [speech.take(seconds), speech.take(seconds, 48_000)];
  const pcm = Int16Array.from(samples, (value) => 32_767 * value);
  const overFrames = (feature: (frame: Float32Array) => unknown) => () =>
    new signal.Framer(FRAMING, feature).push(samples);
  const window = signal.createWindow('hamming', FRAME);
  const spectrum = features.createPowerSpectrum(window, FRAME);
  const bank = features.createMelFilterBank({ sampleRate: RATE, fftSize: FRAME, bands: BANDS });
  const melPowers = features.createMelPowers(bank, FRAME);
  const power = new Float64Array(FRAME / 2 + 1);
  const mfcc = features.createMfcc({ sampleRate: RATE, frameLength: FRAME, bands: BANDS, coefficients: COEFFICIENTS });
  const [lpc, lsp] = [features.createLpc, features.createLsp].map((create) => create({ frameLength: FRAME }));
  return {
    'decoding 16-bit PCM': () => new signal.PcmDecoder({ format: 's16le' }).decode(pcm),
    'resampling 48 to 16 kHz': () => signal.resample(wide, { inputRate: 48_000, outputRate: RATE }),
    'pre-emphasis': () => signal.preEmphasize(samples),
    framing: overFrames(() => undefined),
    energy: overFrames((frame) => features.energy(frame)),
    'zero crossings': overFrames((frame) => features.zeroCrossings(frame)),
    'mel spectrum': overFrames((frame) => melPowers(spectrum(frame, power))),
    MFCC: overFrames((frame) => mfcc(frame)),
    'MFCC by meyda': overFrames(meydaMfcc(FRAME, BANDS, COEFFICIENTS)),
    LPC: overFrames((frame) => lpc(frame)),
    LSP: overFrames((frame) => lsp(frame)),
    'speech, music or noise': () => decision.classifySound(decision.measureSound(samples, RATE)),
  };
}

function modelCases(samples: Float32Array): Cases {
  const frames = features.mfcc(samples, { sampleRate: RATE, ...FRAMING });
  const mixture = models.trainMixture(frames.slice(0, 3000), { components: 64, iterations: 2 });
  const overWindows = (distance: (a: signal.Frames, b: signal.Frames) => number) => () => {
    for (let at = WINDOW; at + WINDOW <= frames.length; at += STEP)
      distance(frames.slice(at - WINDOW, at), frames.slice(at, at + WINDOW));
  };
  const split = (set: signal.Frames): models.ConfidenceSplit =>
    models.splitByConfidence(set, models.logLikelihoods(mixture, set));
  return {
    'Gaussian statistics': () => models.GaussianStatistics.of(frames),
    'K-means, 8 clusters': () => models.kMeans(frames, { clusters: 8 }),
    'EM, 64 components, 5 iterations': () => models.trainMixture(frames, { components: 64, iterations: 5 }),
    'log-likelihood': () => models.logLikelihoods(mixture, frames),
    'MAP adaptation': () => models.adaptMixture(mixture, frames),
    'split by confidence': () => split(frames),
    'divergence shape': overWindows(distances.divergenceShape),
    KL: overWindows(distances.symmetricKl),
    Beigi: overWindows(distances.beigiDistance),
    D1: overWindows((a, b) => distances.d1Distance(split(a), split(b))),
    D2: overWindows((a, b) => distances.d2Distance(split(a), split(b))),
    D3: overWindows((a, b) => distances.d3Distance(split(a), split(b))),
    Euclidean: overWindows(distances.euclideanDistance),
    Mahalanobis: overWindows(distances.mahalanobisDistance),
    'Fisher-weighted': overWindows(distances.fisherWeightedDistance),
    BIC: overWindows(distances.deltaBic),
    'cross likelihood ratio': overWindows((a, b) => distances.crossLikelihoodRatio(a, b, mixture)),
    supervector: overWindows((a, b) => distances.supervectorDistance(a, b, mixture)),
  };
}

function decisionCases(speech: Speech, seconds: number): Cases {
  const samples = speech.take(seconds);
  const energies = signal.mapFrames(samples, FRAMING, features.energy);
  const frameSeconds = HOP / RATE;
  const detection = detectSpeakerChanges(samples, { sampleRate: RATE, method: bic() });
  const reference = speech.reference.filter(({ start }) => start < seconds);
  const candidates = detection.changes.map(({ time, score }) => ({ time, value: score }));
  const words = Array.from({ length: 3 * seconds }, (_, i) => ({ start: i / 3, end: (i + 1) / 3, text: 'word' }));
  return {
    peaks: () => decision.findPeaks(energies),
    pauses: () => {
      const gate = new decision.SpeechGate({ frameSeconds });
      decision.segmentAtPauses(
        energies.map((energy) => gate.push(energy)),
        { frameSeconds },
      );
    },
    'F1 and DER': () => evaluation.evaluate(reference, detection.segments),
    'purity and coverage': () => evaluation.countSegmentPurity(reference, detection.segments),
    'curve over a threshold': () => evaluation.thresholdCurve([{ reference, candidates }]),
    'writing and reading RTTM': () => parseRttm(formatDetection(detection, 'rttm')),
    'labelling a transcript': () => labelTranscript(words, detection.segments),
  };
}

export default async function modules({ short, long }: Setup): Promise<void> {
  const speech = await loadSpeech();
  const [onLong, onShort] = [long, short].map((seconds) => {
    const cases = {
      ...signalCases(speech, seconds),
      ...modelCases(speech.take(seconds)),
      ...decisionCases(speech, seconds),
    };
    return Object.fromEntries(Object.entries(cases).map(([name, work]) => [name, seconds / typicalCpuSeconds(work)]));
  });
  const rows = Object.keys(onLong).map((name) => [name, onShort[name], onLong[name]]);
  const title = `Pure modules: frames of ${FRAME} samples every 10 ms; distances between 2 s windows every 0.5 s`;
  printTable(title, ['module', duration(short), duration(long)], rows);
  target({ name: 'MFCC against meyda', value: onLong.MFCC / onLong['MFCC by meyda'], unit: '×', must: 6, aim: 10 });
}
