import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FRAME_SECONDS } from '../../src/neural/frame.js';
import { thresholdsFor } from '../../src/neural/settings.js';
import { MAX_SPEAKERS } from '../../src/neural/speaker-memory.js';
import { A, B, blend, C, decode, type Line, voice } from './script.js';

describe.each([4, 10, 22, 50, Infinity])('at a lag of %d frames', (lag) => {
  test('a voice that returns gets its label back, to the frame', () => {
    const { spans } = decode(
      [
        [A, 40],
        [null, 4],
        [B, 40],
        [null, 3],
        [C, 40],
        [A, 30],
      ],
      { lag },
    );
    // With the shortest lag, a newcomer's first frames are too few to be a cluster.
    if (lag > 4) expect(spans).toEqual(['S1 0-40', 'S2 44-84', 'S3 87-127', 'S1 127-157']);
    else expect(spans.at(-1)).toBe('S1 127-157');
  });

  test('a short reply between two sentences gets its speaker', () => {
    // B B B B . A A A A . B . A A A A
    const { spans } = decode(
      [
        [B, 40],
        [null, 3],
        [A, 40],
        [null, 3],
        [B, 3],
        [null, 3],
        [A, 40],
      ],
      { lag },
    );
    expect(spans.slice(-2)).toEqual(['S1 86-89', 'S2 92-132']);
  });

  test('a pause ends a segment from 0.72 s on, and is no change', () => {
    const { spans, changes } = decode(
      [
        [A, 20],
        [null, 8],
        [A, 20],
        [null, 9],
        [A, 20],
      ],
      { lag },
    );
    expect(spans).toEqual(['S1 0-48', 'S1 57-77']);
    expect(changes).toEqual([]);
  });

  test('a second voice is an overlap within one segment', () => {
    const both: Line = [blend(A, B, 0.3), 8, { overlap: 0.9 }];
    const { spans, seconds } = decode([[B, 40], [null, 4], [A, 40], both, [A, 40]], { lag });
    expect(spans.at(-1)).toMatch(/^S2 \d+-132$/);
    expect(seconds).toEqual(['S1 84-92']);
  });

  test('the merge decision alone says whether two similar voices are two people', () => {
    const lines: Line[] = [
      [A, 60],
      [null, 4],
      [blend(A, B, 0.6), 60],
    ];
    expect(decode(lines, { lag }, { merge: () => 8 }).turns).toEqual(['S1']);
    expect(decode(lines, { lag }, { merge: ({ similarity }) => 100 * (similarity - 0.9) }).turns).toEqual(['S1', 'S2']);
  });

  test('no more labels are given than maxSpeakers', () => {
    const lines = [A, B, C, voice(4), A, C].map((who): Line => [who, 50]);
    expect(new Set(decode(lines, { lag, maxSpeakers: 2 }).turns)).toEqual(new Set(['S1', 'S2']));
  });

  test('silence has no segment', () => expect(decode([[null, 300]], { lag }).spans).toEqual([]));
});

describe('switching labels', () => {
  const lines: Line[] = [
    [A, 40],
    [B, 60],
  ];

  test('the confidence of a due change is its score', () => {
    const { changes } = decode(lines, {}, { switch: () => ({ due: Math.log(3), wrong: -8 }) });
    expect(changes).toMatchObject([{ time: 40 * FRAME_SECONDS, score: expect.closeTo(0.75) }]);
  });

  test('a change that is refused is not reported', () => {
    expect(decode(lines, {}, { switch: () => ({ due: -8, wrong: -8 }) }).turns).toEqual(['S1']);
  });

  test('a label that turns out wrong is corrected late, with a low score', () => {
    const late = ({ history }) => ({ due: -8, wrong: history.disagreement >= 10 ? 8 : -8 });
    const { spans, changes } = decode(lines, {}, { switch: late });
    expect(spans).toEqual(['S1 0-50', 'S2 50-100']);
    expect(changes[0].score).toBeLessThan(0.01);
  });

  test('a higher sensitivity accepts a more doubtful change', () => {
    const doubtful = { switch: () => ({ due: -1, wrong: -8 }) };
    const counts = [0, 0.5, 1].map(
      (sensitivity) => decode(lines, { thresholds: thresholdsFor(sensitivity, true) }, doubtful).changes.length,
    );
    expect(counts).toEqual([0, 0, 1]);
  });
});

describe('revising the past', () => {
  const similar = blend(A, B, 0.5);

  test('two voices that were taken for one are split again, long after their frames are gone', () => {
    // They merge until the smaller one has said more than a turn.
    const merge = ({ similarity, smaller }) => (similarity > 0.95 || smaller.sum[128] < 50 ? 8 : -8);
    const lines = [A, similar, A, similar, A, similar].flatMap((who): Line[] => [
      [who, who === A ? 150 : 50],
      [null, 4],
    ]);
    expect(decode(lines, {}, { merge }).spans.slice(-2)).toEqual(['S1 416-566', 'S2 570-620']);
  });

  test('a label that was given by mistake is merged away, and goes to the next newcomer', () => {
    const merge = ({ similarity, totalWeight }) => 100 * (similarity - (totalWeight < 80 ? 0.95 : 0.5));
    const { turns } = decode(
      [
        [A, 50],
        [similar, 40],
        [A, 200],
        [similar, 40],
        [C, 50],
      ],
      {},
      { merge },
    );
    expect(turns).toEqual(['S1', 'S2', 'S1', 'S2']);
  });

  test('the file mode corrects the beginning too', () => {
    const merge = ({ similarity, totalWeight }) => 100 * (similarity - (totalWeight < 80 ? 0.95 : 0.5));
    expect(
      decode(
        [
          [A, 50],
          [similar, 40],
          [A, 200],
        ],
        { lag: Infinity },
        { merge },
      ).turns,
    ).toEqual(['S1']);
  });
});

describe('counts, in the file mode', () => {
  test.each([2, 3, 5])('minSpeakers: %d gives so many, even of one voice', (minSpeakers) => {
    const refuse = { switch: () => ({ due: -8, wrong: -8 }) };
    expect(new Set(decode([[A, 300]], { lag: Infinity, minSpeakers }, refuse).turns).size).toBe(minSpeakers);
  });

  test('a voice that is taken for background is heard if the count needs it', () => {
    const lines: Line[] = [
      [A, 60],
      [B, 12],
    ];
    const deaf = {
      activity: (_frames, _path, index) => ({ speech: index < 60 ? 8 : -8, overlap: -8, holder: 8, change: 0 }),
    };
    expect(decode(lines, { lag: Infinity }, deaf).turns).toEqual(['S1']);
    expect(decode(lines, { lag: Infinity, minSpeakers: 2 }, deaf).turns).toEqual(['S1', 'S2']);
  });

  test('of three voices, the two that are alike are made one', () => {
    const lines: Line[] = [
      [A, 60],
      [B, 60],
      [blend(A, C, 0.55), 60],
    ];
    expect(decode(lines, { lag: Infinity }).turns).toEqual(['S1', 'S2', 'S3']);
    expect(decode(lines, { lag: Infinity, maxSpeakers: 2 }).turns).toEqual(['S1', 'S2', 'S1']);
  });

  test('live, minSpeakers invents nobody', () => expect(decode([[A, 300]], { minSpeakers: 3 }).turns).toEqual(['S1']));
});

describe('long streams', () => {
  test.each([22, Infinity])('twelve voices keep their labels for 20 minutes, at a lag of %d', (lag) => {
    const order = Array.from({ length: 300 }, (_, turn) => (turn < 12 ? turn : (turn * 7) % 12));
    const { turns, mostKept } = decode(
      order.map((seed): Line => [voice(seed), 50]),
      { lag },
    );
    expect(turns).toEqual(order.map((seed) => `S${seed + 1}`));
    if (lag < Infinity) expect(mostKept).toBeLessThan(130);
  });

  test('past its capacity a stream forgets the least heard, whose label nobody inherits', () => {
    const crowd = Array.from({ length: MAX_SPEAKERS + 10 }, (_, i): Line => [voice(100 + i), 30]);
    const { turns, decoder } = decode([[A, 600], [B, 30], ...crowd, [A, 30], [B, 30]], {});
    expect(turns.at(-2)).toBe('S1');
    expect(new Set(turns).size).toBe(turns.length - 1);
    expect(decoder.labels.count).toBeLessThan(MAX_SPEAKERS + 5);
  });

  test('old evidence fades, so a speaker weighs no more after an hour than after ten minutes', () => {
    const weightAfter = (frames: number) => decode([[A, frames]], {}).decoder.labels.called()[0].speaker.sum[128];
    expect(weightAfter(45_000)).toBeLessThan(1.5 * weightAfter(7500));
  });
});

test('any conversation gives ordered segments and overlaps, within the lag', async () => {
  const line = fc.tuple(
    fc.constantFrom(A, B, C, blend(A, B, 0.5), null),
    fc.integer({ min: 1, max: 60 }),
    fc.record({ overlap: fc.constantFrom(0.01, 0.9), onset: fc.constantFrom(0.01, 0.9) }),
  );
  const property = fc.property(fc.array(line, { maxLength: 12 }), fc.integer({ min: 4, max: 50 }), (lines, lag) => {
    const { changes, segments, overlaps } = decode(lines, { lag });
    for (const { time, detectedAt } of changes)
      expect(detectedAt - time).toBeLessThanOrEqual(lag * FRAME_SECONDS + 1e-9);
    segments.forEach(({ start, end }, i) => expect(start < end && start >= (segments[i - 1]?.end ?? 0)).toBe(true));
    for (const { start, end, speaker } of overlaps) {
      expect(segments.some((around) => around.start <= start && end <= around.end && around.speaker !== speaker)).toBe(
        true,
      );
    }
  });
  await fc.assert(property, { numRuns: 60 });
});
