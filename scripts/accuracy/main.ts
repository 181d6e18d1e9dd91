// Prints our rows of docs/accuracy.md: `npm run accuracy -- FOLDER`. Each subfolder is a set of labelled recordings.
import { countChanges, trueChanges } from '../../src/evaluation/index.js';
import { bic, type Detection, detectSpeakerChanges, type Method, ubm, weighted } from '../../src/index.js';
import { diarize, embed, type NeuralOptions } from '../../src/neural/index.js';
import { table } from '../papers/report.js';
import { isReal, measure, measureDetails, readRecordings } from './measure.js';

const SCORE_EDGES = [0, 0.5, 0.7, 0.8, 0.9, 1];
const SENSITIVITIES = [0, 0.25, 0.5, 0.75, 1];
const OTHER_METHODS: [string, Method][] = [
  ['`ubm`', ubm()],
  ['`weighted`', weighted()],
  ['`bic`', bic()],
  ['`ubm`, preset `paper`', ubm({ preset: 'paper' })],
  ['`weighted`, preset `news`', weighted({ preset: 'news' })],
  ['`weighted`, preset `film`', weighted({ preset: 'film' })],
];

const recordings = await readRecordings(process.argv.slice(2));
const embedded = recordings.map(({ samples, sampleRate }) => embed(samples, { sampleRate }));
const runNeural = (options: NeuralOptions): Detection[] => embedded.map((frames) => diarize(frames, options));
const fixed = (value: number): string => value.toFixed(2);
const modeName = (latency: number): string => (latency === Infinity ? 'files' : `${latency} s`);

/** For each band of `score`, how many of its changes on the real recordings are right. */
function reliability(detections: Detection[]): string[] {
  const countsFrom = (least: number): number[] =>
    recordings.reduce(
      ([right, all], recording, i) => {
        const times = detections[i].changes
          .filter(({ score }) => score >= least && isReal(recording))
          .map(({ time }) => time);
        const { hits, falseAlarms } = countChanges(times, trueChanges(recording.reference));
        return [right + hits, all + hits + falseAlarms];
      },
      [0, 0],
    );
  const counts = SCORE_EDGES.map(countsFrom);
  return counts.slice(1).map(([right, all], i) => `${counts[i][0] - right} of ${counts[i][1] - all}`);
}

const neuralRuns = [Infinity, 4, 2, 1, 0.5].map((latency) => ({
  name: `\`neural\`, ${modeName(latency)}`,
  detections: runNeural({ latency }),
}));
const otherRuns = OTHER_METHODS.map(([name, method]) => ({
  name,
  detections: recordings.map(({ samples, sampleRate }) => detectSpeakerChanges(samples, { sampleRate, method })),
}));

const headline = neuralRuns.map(({ name, detections }) => {
  const { f1, der, late } = measure(recordings, detections).mean;
  const { count, short, overlap } = measureDetails(recordings, detections);
  return [name, ...[f1, der, count, short, overlap, late].map(fixed)];
});
console.log(table(['system', 'F1', 'DER', 'right number', 'short turns', 'overlap F1', 'late, s'], headline));

const bySet = [...neuralRuns, ...otherRuns].map(({ name, detections }) => {
  const { sets, mean } = measure(recordings, detections);
  return [
    name,
    fixed(mean.f1),
    ...[...sets.values()].map((rates) => (rates.trueChanges ? fixed(rates.f1) : String(rates.falseAlarms))),
  ];
});
console.log(table(['system', 'mean', ...new Set(recordings.map(({ set }) => set))], bySet));

const bands = SCORE_EDGES.slice(1).map((edge, i) => `${SCORE_EDGES[i]} to ${edge}`);
console.log(
  table(
    ['`score`', ...bands],
    neuralRuns.map(({ name, detections }) => [name, ...reliability(detections)]),
  ),
);

const curves = [Infinity, 2].map((latency) => [
  modeName(latency),
  ...SENSITIVITIES.map((sensitivity) => {
    const { precision, recall } = measure(recordings, runNeural({ latency, sensitivity })).mean;
    return `${fixed(precision)} / ${fixed(recall)}`;
  }),
]);
console.log(table(['`sensitivity`', ...SENSITIVITIES.map(String)], curves));
