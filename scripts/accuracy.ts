// Prints our rows of docs/accuracy.md: `npm run accuracy -- FOLDER`. Each subfolder is a set of labelled recordings.
import { listAll, readReferences } from '../src/cli/inputs.js';
import { countChanges, countErrors, type Rates, ratesBySet, trueChanges } from '../src/evaluation/index.js';
import { bic, type Detection, detectSpeakerChanges, type Method, neural, ubm, weighted } from '../src/index.js';
import { readAudio } from '../src/node/index.js';
import { setOf } from '../src/node/labelled.js';
import { table } from './papers/report.js';

const SHORT_TURN = 0.3;
const SCORE_EDGES = [0, 0.5, 0.7, 0.8, 0.9, 1];
const METHODS: [string, Method][] = [
  ['`neural`, files', neural({ latency: Infinity })],
  ...[4, 2, 1, 0.5].map((latency): [string, Method] => [`\`neural\`, ${latency} s`, neural({ latency })]),
  ['`ubm`', ubm()],
  ['`weighted`', weighted()],
  ['`bic`', bic()],
  ['`ubm`, preset `paper`', ubm({ preset: 'paper' })],
  ['`weighted`, preset `news`', weighted({ preset: 'news' })],
  ['`weighted`, preset `film`', weighted({ preset: 'film' })],
];

const labelled = await readReferences(await listAll(process.argv.slice(2)));
const recordings = await Promise.all(
  labelled.map(async ({ file, reference }) => ({ set: setOf(file), reference, ...(await readAudio(file)) })),
);

function run(method: Method): Detection[] {
  return recordings.map(({ samples, sampleRate }) => detectSpeakerChanges(samples, { sampleRate, method }));
}

function rate(detections: Detection[], minTurn?: number): { sets: Map<string, Rates>; mean: Rates } {
  return ratesBySet(
    recordings.map(({ set, reference }, i) => ({
      set,
      counts: countErrors(reference, detections[i].segments, { minTurn }),
    })),
  );
}

/** For each band of `score`, the share of its changes that are right. */
function reliability(detections: Detection[]): string[] {
  const countsFrom = (least: number): [number, number] =>
    recordings.reduce<[number, number]>(
      ([right, all], { reference }, i) => {
        const times = detections[i].changes.filter(({ score }) => score >= least).map(({ time }) => time);
        const { hits, falseAlarms } = countChanges(times, trueChanges(reference));
        return [right + hits, all + hits + falseAlarms];
      },
      [0, 0],
    );
  const counts = SCORE_EDGES.map(countsFrom);
  return counts.slice(1).map(([right, all], i) => `${counts[i][0] - right} of ${counts[i][1] - all}`);
}

const fixed = (value: number): string => value.toFixed(2);
const results = METHODS.map(([name, method]) => ({ name, detections: run(method) }));
const rows = results.map(({ name, detections }) => {
  const { sets, mean } = rate(detections);
  const bySet = [...sets.values()].map((rates) => (rates.trueChanges ? fixed(rates.f1) : String(rates.falseAlarms)));
  const shortTurns = fixed(rate(detections, SHORT_TURN).mean.f1);
  return [name, mean.f1.toFixed(3), ...bySet, fixed(mean.der), fixed(mean.late), shortTurns];
});
console.log(
  table(['system', 'mean F1', ...new Set(recordings.map(({ set }) => set)), 'DER', 'late, s', 'F1, short turns'], rows),
);

const bands = SCORE_EDGES.slice(1).map((edge, i) => `${SCORE_EDGES[i]} to ${edge}`);
console.log(
  table(
    ['`score`', ...bands],
    results.slice(0, 5).map(({ name, detections }) => [name, ...reliability(detections)]),
  ),
);

const sensitivities = [0, 0.25, 0.5, 0.75, 1];
const curves = [Infinity, 2].map((latency) => [
  latency === Infinity ? 'files' : `${latency} s`,
  ...sensitivities.map((sensitivity) => {
    const { precision, recall } = rate(run(neural({ latency, sensitivity }))).mean;
    return `${fixed(precision)} / ${fixed(recall)}`;
  }),
]);
console.log(table(['`sensitivity`', ...sensitivities.map(String)], curves));
