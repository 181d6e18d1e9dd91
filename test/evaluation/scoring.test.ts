import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bestAssignmentWeight } from '../../src/evaluation/assignment.js';
import * as evaluation from '../../src/evaluation/index.js';
import { byLevel, levels } from '../detector/helpers.js';
import { anyLabels, segments } from './helpers.js';

const { countErrors, evaluate, trueChanges } = evaluation;

//  0    4  5     9      12
//  aaaaaa  bbbbbbb aaaaaa
//             aa
const talk = segments([0, 4, 'a'], [5, 9, 'b'], [6.5, 7, 'a'], [9.2, 12, 'a']);

describe('changes', () => {
  test('lie in the gaps between turns, and an aside makes none', () => {
    expect(trueChanges(talk)).toEqual({
      changes: [
        { start: 4, end: 5 },
        { start: 9, end: 9.2 },
      ],
      asides: [6.5, 7],
    });
  });

  test('a second report of one change is false, and one at an aside is neither right nor false', () => {
    const counts = evaluation.countChanges([4.5, 5.2, 6.6, 11], trueChanges(talk));
    expect(counts).toEqual({ hits: 1, falseAlarms: 2, trueChanges: 2, offsets: [-0.5] });
    expect(evaluation.toChangeRates(counts)).toEqual({ precision: 1 / 3, recall: 0.5, f1: 0.4, far: 0.5, mdr: 0.5 });
  });

  test('nothing against nothing gives zeros, not NaN', () => {
    expect(new Set(Object.values(evaluate([], [])))).toEqual(new Set([0]));
  });

  test('bad labels and options are refused by name', () => {
    expect(() => evaluate(segments([2, 1, 'a']), [])).toThrow('reference[0].end');
    expect(() => evaluate([], segments([NaN, 1, 'a']))).toThrow('hypothesis[0].start');
    expect(() => evaluate([], [], { tolerance: -1 })).toThrow('tolerance');
    expect(() => evaluate([], [], { colar: 1 } as never)).toThrow('no option "colar"');
  });
});

describe('labels', () => {
  test('the reference has no error against itself, whatever its names and order', async () => {
    await fc.assert(
      fc.property(anyLabels(), (labels) => {
        const renamed = labels.map((segment) => ({ ...segment, speaker: `${segment.speaker}!` })).reverse();
        expect(countErrors(labels, renamed)).toMatchObject({ errorSeconds: 0, extraSeconds: 0 });
      }),
    );
  });

  test('the best mapping is the best of all that could be tried', async () => {
    const tryAll = ([row, ...rest]: number[][], taken: number[] = []): number =>
      row
        ? Math.max(tryAll(rest, taken), ...row.map((w, i) => (taken.includes(i) ? 0 : w + tryAll(rest, [...taken, i]))))
        : 0;
    await fc.assert(
      fc.property(fc.array(fc.array(fc.nat(9), { maxLength: 5 }), { maxLength: 6 }), (matrix) => {
        const rows = matrix.map((row) => new Map([...row.entries()].filter(([, weight]) => weight > 0)));
        expect(bestAssignmentWeight(rows)).toBe(tryAll(matrix));
      }),
      { numRuns: 500 },
    );
  });

  test('a day of 500 voices is scored against 40,000 labels', () => {
    const reference = Array.from({ length: 40_000 }, (_, i) => ({
      start: 2 * i,
      end: 2 * i + 2,
      speaker: `${i % 500}`,
    }));
    const hypothesis = reference.map((segment, i) => ({ ...segment, speaker: `turn ${i}` }));
    expect(evaluate(reference, hypothesis)).toMatchObject({ f1: 1, der: expect.closeTo(1 - 500 / 40_000, 9) });
  });
});

describe('regions', () => {
  test('changes and reports outside them count for nothing', () => {
    const found = segments([0, 2, 'x'], [2, 4, 'y'], [4.6, 9, 'x'], [9.1, 12, 'y']);
    expect(countErrors(talk, found)).toMatchObject({ hits: 2, falseAlarms: 1, trueChanges: 2 });
    const only = { hits: 1, falseAlarms: 0, trueChanges: 1 };
    expect(countErrors(talk, found, { uem: [{ start: 4.5, end: 12 }] })).toMatchObject(only);
    expect(countErrors(talk, found, { noScore: [{ start: 1, end: 4.5 }] })).toMatchObject(only);
  });

  test('the errors inside and outside of one add up to those of the whole', async () => {
    await fc.assert(
      fc.property(anyLabels(10), anyLabels(10), anyLabels(10), (reference, found, regions) => {
        const [whole, inside, outside] = [{}, { uem: regions }, { noScore: regions }].map((options) =>
          countErrors(reference, found, options),
        );
        for (const key of ['speechSeconds', 'extraSeconds'] as const) {
          expect(inside[key] + outside[key]).toBeCloseTo(whole[key], 6);
        }
      }),
    );
  });
});

test('missed speech lowers coverage, and a label on silence lowers purity', () => {
  const rates = (end: number) =>
    evaluation.toPurityRates([evaluation.countSpeakerPurity(segments([0, 10, 'A']), segments([0, end, 'x']))]);
  expect([rates(5), rates(20)]).toEqual([
    { purity: 1, coverage: 0.5 },
    { purity: 0.5, coverage: 1 },
  ]);
});

describe('transitions', () => {
  const found = segments([0, 2, ''], [2, 4, ''], [5, 6.4, ''], [8, 11, ''], [11, 12, ''], [13, 15, '']);
  const scores = found.slice(1).map(({ start }) => ({ time: start, value: start }));

  test('leave out segments that hold two voices or none', () => {
    expect(evaluation.soleSpeakers(talk, found)).toEqual(['a', 'a', 'b', null, 'a', null]);
    expect(evaluation.labelTransitions(talk, found, scores)).toEqual([
      { value: 2, isChange: false },
      { value: 5, isChange: true },
    ]);
  });

  test('no threshold has fewer errors than the calibrated one', async () => {
    const transition = fc.record({ value: fc.nat(12), isChange: fc.boolean() });
    await fc.assert(
      fc.property(fc.array(transition, { maxLength: 30, size: 'max' }), (transitions) => {
        fc.pre(new Set(transitions.map(({ isChange }) => isChange)).size === 2);
        const errorAt = (threshold: number) =>
          transitions.filter(({ value, isChange }) => value > threshold !== isChange).length / transitions.length;
        const { threshold, error } = evaluation.calibrateThreshold(transitions);
        expect(error).toBe(errorAt(threshold));
        expect(error).toBe(Math.min(...Array.from({ length: 14 }, (_, i) => errorAt(i - 1))));
      }),
    );
  });

  test('of one kind alone cannot calibrate', () => {
    expect(() => evaluation.calibrateThreshold([{ value: 1, isChange: true }])).toThrow('with and without');
  });
});

test('a curve trades false changes for missed ones', () => {
  const candidates = [2, 4.5, 9].map((time, index) => ({ time, value: index + 1 }));
  const curve = evaluation.thresholdCurve([{ reference: talk, candidates }]);
  expect(curve.map(({ threshold, far, mdr }) => [threshold, far, mdr])).toEqual([
    [-Infinity, 1 / 3, 0],
    [1, 0, 0],
    [2, 0, 0.5],
    [3, 0, 1],
  ]);
  expect(evaluation.bestPoint(curve).threshold).toBe(1);
});

describe('calibrateSensitivity', () => {
  const audio = levels(8000, [1, 2], [2, 2], [1, 2]);
  const reference = segments([0, 2, 'a'], [2, 4, 'b'], [4, 6, 'a']);
  const deaf = { sampleRate: 8000, open: () => ({ push() {}, end() {} }) };
  const create = (sensitivity: number) => (sensitivity >= 0.7 && sensitivity <= 0.9 ? byLevel() : deaf);

  test('picks the middle of the best range, reading the audio once', async () => {
    const heard: number[] = [];
    const chunks = (async function* () {
      yield audio.subarray(0, 8000);
      yield audio.subarray(8000);
    })();
    const recordings = [chunks, audio].map((audio) => ({ sampleRate: 8000, audio, reference }));
    const result = await evaluation.calibrateSensitivity(create, recordings, {
      onProgress: ({ seconds }) => heard.push(seconds),
    });
    expect(result).toMatchObject({ sensitivity: 0.8, rates: { f1: 1, hits: 4 } });
    expect(result.curve[0]).toMatchObject({ sensitivity: 0, f1: 0, trueChanges: 4 });
    expect(heard).toEqual([1, 6, 6, 12, 12]);
  });

  test('leaves out a recording that fails part-way, if asked to', async () => {
    function* damaged() {
      yield audio.subarray(0, 24_000);
      throw new Error('damaged');
    }
    const recordings = () => [damaged(), audio].map((audio) => ({ sampleRate: 8000, audio, reference }));
    await expect(evaluation.calibrateSensitivity(create, recordings())).rejects.toThrow('damaged');
    const errors: unknown[] = [];
    const { rates } = await evaluation.calibrateSensitivity(create, recordings(), { onError: (e) => errors.push(e) });
    expect([rates.hits, rates.trueChanges, errors]).toEqual([2, 2, [new Error('damaged')]]);
  });

  test('refuses labels without a change', async () => {
    const recording = { sampleRate: 8000, audio, reference: reference.slice(0, 1) };
    await expect(evaluation.calibrateSensitivity(create, [recording])).rejects.toThrow('no change of speaker');
  });
});
