import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { countErrors, countSegmentPurity, countSpeakerPurity, evaluate } from '../../src/evaluation/index.js';
import { addCounts, ratesBySet, toPurityRates, toRates } from '../../src/evaluation/index.js';
import { formatRttm, parseRttm, parseRttmRecordings, parseUem } from '../../src/formats/index.js';
import { hasProgram, saved } from '../formats/helpers.js';
import { hasShared, sharedDir } from '../shared.js';
import fixtures from './fixtures/reference.json';
import { anyLabels, segments } from './helpers.js';

const cases = fixtures.map((fixture) => ({
  ...fixture,
  reference: segments(...(fixture.reference as never[])),
  hypothesis: segments(...(fixture.hypothesis as never[])),
}));

describe('stored reference values', () => {
  test("counts equal the scorer's to the last digit", () => {
    for (const { reference, hypothesis, tolerance, minTurn, counts, offsets } of cases) {
      const [hits, falseAlarms, trueChanges, errorSeconds, speechSeconds, extraSeconds] = counts;
      expect(countErrors(reference, hypothesis, { tolerance, minTurn })).toEqual({
        hits,
        falseAlarms,
        trueChanges,
        offsets,
        errorSeconds,
        speechSeconds,
        extraSeconds,
      });
    }
  });

  test("DER is pyannote.metrics', but for the 10 ms frames", () => {
    for (const { reference, hypothesis, pyannote } of cases) {
      expect(evaluate(reference, hypothesis).der).toBeCloseTo(pyannote.der, 1.7);
      const uem = segments([0, 6, ''], [9, 30, '']);
      expect(evaluate(reference, hypothesis, { uem, collar: 0.1 }).der).toBeCloseTo(pyannote.derInUem, 1.7);
    }
  });

  test.each([
    ['segment', countSegmentPurity],
    ['speaker', countSpeakerPurity],
  ] as const)("%s purity and coverage are pyannote.metrics'", (kind, count) => {
    for (const { reference, hypothesis, pyannote } of cases) {
      const [purity, coverage] = pyannote[kind].map((value) => expect.closeTo(value, 9));
      expect(toPurityRates([count(reference, hypothesis)])).toEqual({ purity, coverage });
    }
  });
});

describe.skipIf(!hasProgram('which', 'sctk'))("NIST's md-eval, run now", () => {
  test.each([0, 0.25])('gives the same DER on several recordings with a UEM, NOSCORE and a collar of %d', (collar) => {
    const chosen = cases.filter((_, index) => index % 3 > 0);
    const rttm = (labels: (reference: (typeof cases)[0]) => (typeof cases)[0]['reference']) =>
      chosen.map((each, i) => formatRttm(labels(each), { recording: `r${i}` })).join('');
    const noScore = chosen.map((_, i) => `NOSCORE r${i} 1 ${3 + i / 10} 2.03 <NA> <NA> <NA> <NA> <NA>\n`).join('');
    // With a collar, md-eval alone chooses its mapping before cutting the collars out, so the mapping is kept plain.
    const shifted = ({ reference }: (typeof cases)[0]) =>
      reference.map((s) => ({ ...s, start: s.start + 0.29, end: s.end + 0.29 }));
    const texts = [
      rttm(({ reference }) => reference) + noScore,
      rttm(collar ? shifted : ({ hypothesis }) => hypothesis),
    ];
    const uem = chosen.map((_, i) => `r${i} 1 0.5 12.01\nr${i} 1 14 500\n`).join('');
    const files = ['-r', saved('ref.rttm', texts[0]), '-s', saved('hyp.rttm', texts[1]), '-u', saved('all.uem', uem)];
    const report = execFileSync('sctk', ['md-eval', '-c', `${collar}`, ...files], { encoding: 'utf8' });
    const [truth, found] = texts.map(parseRttmRecordings);
    const counts = [...truth].map(([name, { segments, noScore }]) =>
      countErrors(segments, found.get(name)?.segments ?? [], { collar, noScore, uem: parseUem(uem).get(name) }),
    );
    const expected = Number(/DIARIZATION ERROR = ([\d.]+)/.exec(report)?.[1]);
    expect(expected).toBeGreaterThan(0.5);
    expect(100 * toRates(addCounts(counts)).der).toBeCloseTo(expected, 1.9);
  });
});

const canScore = hasShared && spawnSync('python3', ['-c', 'import numpy, scipy']).status === 0;

describe.skipIf(!canScore)('score.py, run now', () => {
  test('gives the same table on real labels and on random ones', async () => {
    const root = mkdtempSync(join(tmpdir(), 'score-'));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const real = readdirSync(`${sharedDir}/eval`, { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith('.rttm'))
      .sort()
      .map((path) => ({ path, labels: parseRttm(readFileSync(`${sharedDir}/eval/${path}`, 'utf8')) }));
    const random = [
      ...(await fc.sample(anyLabels(5), { numRuns: 150 })),
      ...(await fc.sample(anyLabels(250), { numRuns: 150 })),
    ];
    const references = [...real, ...random.map((labels, i) => ({ path: `random${i % 30}/${i}.rttm`, labels }))];
    const save = (path: string, text: string) => {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
      return parseRttm(text);
    };
    const { sets, mean } = ratesBySet(
      references.map(({ path, labels }, index) => {
        const guess = labels.map(({ start, end, speaker }, i) => ({
          start: start + (i % 4) * 0.25,
          end: end + 0.755,
          speaker: i % 3 ? speaker : `x${i % 7}`,
        }));
        const hypothesis = save(`hyp/${basename(path)}`, formatRttm(index % 2 ? guess : random[index % 300]));
        return { set: dirname(path), counts: countErrors(save(`ref/${path}`, formatRttm(labels)), hypothesis) };
      }),
    );
    const args = [`${sharedDir}/tools/score.py`, `${root}/ref`, `${root}/hyp`, '--json'];
    const table = JSON.parse(execFileSync('python3', args, { encoding: 'utf8' }));
    expect(Object.keys(table)).toHaveLength(sets.size + 1);
    for (const [name, { trueChanges, falseAlarms, extraSeconds, ...rates }] of [...sets, ['mean', mean] as const]) {
      const ours = Object.entries({ changes: trueChanges, false: falseAlarms, extra_s: extraSeconds, ...rates });
      expect(table[name], name).toEqual(
        Object.fromEntries(ours.map(([key, value]) => [key, expect.closeTo(value, 10)])),
      );
    }
  });
});
