// Kwon and Narayanan: the error per transition of four distances.
import { labelTransitions, soleSpeakers, type Transition, transitionCurve } from '../../src/evaluation/index.js';
import type { Method } from '../../src/method.js';
import { weighted } from '../../src/methods/weighted.js';
import { drawCharts, percent, type Report, table, verdict } from './report.js';
import type { Runs } from './run.js';

const PRESETS = ['news', 'film'] as const;
const PAPER = [
  { distance: 'weighted', name: 'weighted', news: 0.061, film: 0.17 },
  { distance: 'mahalanobis', name: 'Mahalanobis', news: 0.084, film: 0.213 },
  { distance: 'euclidean', name: 'Euclidean', news: 0.084, film: 0.216 },
  { distance: 'squared-euclidean', name: 'squared Euclidean', news: 0.068, film: 0.2 },
] as const;
const PAPER_SEGMENTATION = { news: 0.123, film: 0.192 };
/** Rows of the paper's table, of which the first has the lower error. */
const CLAIMS = [
  [0, 3],
  [0, 1],
  [3, 1],
  [3, 2],
];

export function variantsOfB(): [string, Method][] {
  return PRESETS.flatMap((preset) =>
    PAPER.map(({ distance }): [string, Method] => [`${distance} ${preset}`, weighted({ preset, distance })]),
  );
}

function lowestError(transitions: Transition[]): number {
  return transitions.length
    ? transitionCurve(transitions).reduce((least, { error }) => Math.min(least, error), 1)
    : NaN;
}

export function reportOnB(runs: Runs): Report {
  const [news, film] = PRESETS.map((preset) => {
    const byDistance = PAPER.map(({ distance }) => runs.get(`${distance} ${preset}`) ?? []);
    const transitions = byDistance.map((list) =>
      list.map((run) => labelTransitions(run.reference, run.segments, run.scores)),
    );
    const errorOn = (row: number, indices: number[]): number =>
      lowestError(indices.flatMap((i) => transitions[row][i]));
    const speakers = byDistance[0].flatMap((run) => soleSpeakers(run.reference, run.segments));
    const all = transitions[0].flat();
    const changes = all.filter(({ isChange }) => isChange).length;
    const cells = [
      ...PAPER.map((row, index) => [percent(row[preset]), percent(lowestError(transitions[index].flat()))]),
      ['', percent(changes / all.length)],
      [percent(PAPER_SEGMENTATION[preset]), percent(speakers.filter((name) => name === null).length / speakers.length)],
      ['', String(all.length)],
    ];
    const verdicts = CLAIMS.map(([low, high]) =>
      verdict(byDistance[0].length, (indices) => errorOn(high, indices) - errorOn(low, indices)),
    );
    const curves = PAPER.map(({ name }, index) => ({
      name,
      points: transitionCurve(transitions[index].flat()).map((point): [number, number] => [
        point.falseRejections / (changes || 1),
        point.falseAcceptances / (all.length - changes || 1),
      ]),
    }));
    return {
      cells,
      verdicts,
      chart: { name: `The ${preset} preset`, x: 'Changes rejected', y: 'Other transitions accepted', curves },
    };
  });
  const names = [...PAPER.map(({ name }) => name), 'never a change', 'segments not of one voice', 'transitions'];
  const tables = [
    table(
      ['Error per transition', 'News, published', 'News preset', 'Film, published', 'Film preset'],
      names.map((name, index) => [name, ...news.cells[index], ...film.cells[index]]),
    ),
    table(
      ['Claim on the error', 'News preset', 'Film preset'],
      CLAIMS.map(([low, high], i) => [`${PAPER[low].name} < ${PAPER[high].name}`, news.verdicts[i], film.verdicts[i]]),
    ),
  ];
  return { tables: tables.join('\n'), svg: drawCharts('Method B: errors of four distances', [news.chart, film.chart]) };
}
