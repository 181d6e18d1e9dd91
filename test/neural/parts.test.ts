import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ACTIVITY_INPUTS, ActivityFeatures } from '../../src/neural/activity-features.js';
import { align } from '../../src/neural/alignment.js';
import { clusterPieces } from '../../src/neural/clustering.js';
import { accumulate, cosine, dot, FRAME_SIZE, norm, WEIGHT } from '../../src/neural/frame.js';
import { MERGE_FEATURES } from '../../src/neural/merge-features.js';
import { createCluster, createPiece, typicalNorm } from '../../src/neural/piece.js';
import { splitIntoPieces } from '../../src/neural/segmentation.js';
import { gatherSwitchEvidence } from '../../src/neural/switch-evidence.js';
import { SWITCH_FEATURES } from '../../src/neural/switch-features.js';
import { A, B, blend, C, decode, framesOf, GEOMETRY, type Line, logOf, voice } from './script.js';

test('the log gives back what was pushed, to 8 bits', () => {
  const frames = framesOf([
    [A, 20],
    [B, 20],
  ]);
  const log = logOf(frames);
  log.dropBefore(17);
  const [exact, stored] = [new Float32Array(FRAME_SIZE), new Float32Array(FRAME_SIZE)];
  for (let index = 17; index < 40; index++) {
    accumulate(exact, frames[index]);
    log.addTo(index, stored);
  }
  expect(cosine(exact, stored)).toBeGreaterThan(0.99999);
  log
    .dots(17, 40, [{ sum: exact }])
    .forEach((product, i) => expect(product / dot(frames[17 + i], exact)).toBeCloseTo(1, 1));
});

test('speech is cut at pauses, at onsets, and when a piece is long', () => {
  const log = logOf(
    framesOf([
      [A, 5],
      [null, 1],
      [A, 4],
      [null, 2],
      [A, 6],
      [A, 20, { onset: 0.8 }],
    ]),
  );
  expect(splitIntoPieces(log, 0, log.length).map(({ start, end }) => [start, end])).toEqual([
    [0, 10],
    [12, 18],
    [18, 34],
    [34, 38],
  ]);
});

test('a change is cheaper in a pause, or at an onset, than within speech', () => {
  const clusters = [A, B].map((who) => createCluster([createPiece(logOf(framesOf([[who, 30]])), 0, 30)]));
  const hearsB = (lines: Line[]) => {
    const log = logOf(framesOf([[A, 20], ...lines]));
    return align(log, 0, log.length, clusters).holders.includes(1);
  };
  expect(
    hearsB([
      [B, 2],
      [A, 20],
    ]),
  ).toBe(false);
  expect(
    hearsB([
      [null, 4],
      [B, 2],
      [null, 4],
      [A, 20],
    ]),
  ).toBe(true);
  expect(
    hearsB([
      [B, 2, { onset: 0.95 }],
      [A, 20, { onset: 0.95 }],
    ]),
  ).toBe(true);
});

test('reliefs make a doubtful merge with one who said much or hardly anything, and not with one who said a sentence', () => {
  const count = (frames, mergeRelief, scrapRelief) => {
    const log = logOf(
      framesOf([
        [A, 600],
        [B, frames],
      ]),
    );
    const pieces = [createPiece(log, 0, 600), createPiece(log, 600, log.length)];
    // A shared direction keeps the two from being plainly different.
    pieces[1] = { ...pieces[1], sum: pieces[1].sum.map((value, i) => value + (pieces[0].sum[i] * frames) / 600) };
    pieces[1].norm = norm(pieces[1].sum);
    return clusterPieces([], pieces, {
      decisions: { merge: () => -0.5 },
      mergeLogOdds: 0,
      mergeRelief,
      scrapRelief,
      fewest: 1,
      most: 9,
    }).length;
  };
  expect([count(300, 0.4, 0), count(300, 0, 2)]).toEqual([1, 2]);
  expect([count(15, 0, 2), count(15, 0.4, 0)]).toEqual([1, 2]);
  expect(count(30, 0.4, 2)).toBe(2);
});

test("clustering to a count gives what a plain search by Ward's criterion gives", async () => {
  const line = fc.tuple(fc.nat(1000).map(voice), fc.integer({ min: 2, max: 20 }));
  const property = fc.property(fc.array(line, { minLength: 3, maxLength: 14 }), (lines) => {
    const log = logOf(framesOf(lines));
    let start = 0;
    const pieces = lines.map(([, count]) => createPiece(log, start, (start += count)));
    let plain = pieces.map((piece) => createCluster([piece]));
    while (plain.length > 2) {
      const merges = plain.flatMap((a, i) =>
        plain.slice(0, i).map((b) => ({ a, b, both: createCluster([...a.pieces, ...b.pieces]) })),
      );
      const loss = ({ a, b, both }) => norm(a.sum) + norm(b.sum) - norm(both.sum);
      const { a, b, both } = merges.reduce((best, merge) => (loss(merge) < loss(best) ? merge : best));
      plain = [...plain.filter((cluster) => cluster !== a && cluster !== b), both];
    }
    const found = clusterPieces([], pieces, {
      decisions: { merge: () => 1 },
      mergeLogOdds: 0,
      mergeRelief: 0,
      scrapRelief: 0,
      fewest: 2,
      most: 2,
    });
    const starts = (clusters) =>
      clusters
        .map((cluster) =>
          cluster.pieces
            .map((piece) => piece.start)
            .sort()
            .join(),
        )
        .sort();
    expect(starts(found)).toEqual(starts(plain));
  });
  await fc.assert(property, { numRuns: 40 });
});

describe("the networks' inputs", () => {
  // B B B . . A A A A . C C A A A (louder) . . A+B . B B B
  const lines: Line[] = [
    [B, 30, { level: -2 }],
    [null, 5],
    [blend(A, B, 0.2), 44],
    [null, 3],
    [blend(C, A, 0.3), 21, { level: 1 }],
    [A, 25, { onset: 0.7, level: 0.5 }],
    [null, 6],
    [blend(A, B, 0.4), 9, { overlap: 0.8 }],
    [B, 26, { onset: 0.4, level: -1.5 }],
  ];
  const rounded = (value: number) => Number(value.toFixed(2)) + 0;
  const named = (table, evidence) =>
    Object.entries(table).map(([name, feature]) => `${name} ${rounded(feature(evidence))}`);

  test('the evidence on a merge is what its pieces show', () => {
    const log = logOf(
      framesOf([
        [A, 10],
        [null, 3],
        [A, 10],
        [B, 8, { onset: 0.5 }],
        [null, 4],
        [A, 10],
      ]),
    );
    const pieces = splitIntoPieces(log, 0, log.length);
    const asked = [];
    clusterPieces([], pieces, {
      decisions: { merge: (evidence) => -asked.push(evidence) },
      mergeLogOdds: 0,
      mergeRelief: 0,
      scrapRelief: 0,
      fewest: 1,
      most: 9,
    });
    const [{ smaller, larger, similarity, loss, turnTaking }] = asked;
    expect([smaller.pieces.length, larger.pieces.length]).toEqual([1, 3]);
    expect(similarity).toBeCloseTo(cosine(smaller.sum, larger.sum), 5);
    expect(loss).toBeCloseTo(
      (norm(smaller.sum) + norm(larger.sum) - norm(createCluster(pieces).sum)) / typicalNorm(pieces),
      3,
    );
    expect(turnTaking).toEqual({
      stays: 0,
      borders: 2,
      turns: 2,
      turnPauses: Math.log(5),
      joins: 1,
      joinOnsets: expect.closeTo(0),
      longestTurn: smaller.sum[WEIGHT],
    });
  });

  // The shipped weights mean something only with these very inputs, in this order. A change needs new weights.
  test('are those that the weights were trained on', () => {
    const seen = { merge: [], switch: [], activity: [] };
    const [features, row] = [new ActivityFeatures(), new Float32Array(ACTIVITY_INPUTS)];
    decode(
      lines,
      {},
      {
        merge(evidence) {
          seen.merge = named(MERGE_FEATURES, evidence);
          return GEOMETRY.merge(evidence);
        },
        switch(question) {
          seen.switch = named(SWITCH_FEATURES, gatherSwitchEvidence(question));
          return GEOMETRY.switch(question);
        },
        activity(frames, path, index, rival) {
          features.write(frames, path, index, rival, row);
          if (index === 139) seen.activity = [Array.from(row, rounded).join(' ')];
          return GEOMETRY.activity(frames, path, index, rival);
        },
      },
    );
    expect(seen).toMatchSnapshot();
  });
});
