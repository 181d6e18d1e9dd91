import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ActivityLines } from '../../src/cli/activity-lines.js';
import { speakerActivity } from '../../src/evaluation/index.js';
import {
  type Detection,
  formatDetection,
  formatSummary,
  parseRttm,
  renameSpeakers,
  type Segment,
  summarizeSpeakers,
  toTurns,
} from '../../src/index.js';
import { awkwardText } from './helpers.js';

const span = (speaker: string, start: number, end: number): Segment => ({ start, end, speaker });

function toDetection(segments: Segment[], overlaps: Segment[] = []): Detection {
  const changes = segments.slice(1).flatMap(({ start: time, speaker }, i) => {
    const previous = segments[i].speaker;
    return speaker === previous ? [] : [{ time, detectedAt: time, score: 1, speaker, previous }];
  });
  return { changes, segments, overlaps };
}

// B says "mm-hm" at 2 s and cuts in at 8 s. A answers at 14 s, after a pause.
//   A  =====.====....==
//   B  ..=.....=====...
const talk = toDetection(
  [span('A', 0, 5), span('A', 6, 10), span('B', 10, 13), span('A', 14, 16)],
  [span('B', 2, 3), span('B', 8, 10)],
);

const speaker = fc.constantFrom('A', 'B', 'C');
const steps = fc.array(fc.tuple(speaker, speaker, fc.nat(1), fc.nat(2)), { minLength: 1 });
/** Segments of 2 s, some with an overlap in one half. */
const detections = steps.map((list) => {
  const [segments, overlaps]: Segment[][] = [[], []];
  for (const [first, second, pause, half] of list) {
    const start = (segments.at(-1)?.end ?? 0) + pause;
    segments.push(span(first, start, start + 2));
    if (second !== first && half < 2) overlaps.push(span(second, start + half, start + half + 1));
  }
  return toDetection(segments, overlaps);
});

describe('the summary', () => {
  it('counts overlap as talk, a turn through its pauses, and only the overlap that takes the floor as an interruption', () => {
    expect(summarizeSpeakers(talk)).toEqual([
      { speaker: 'A', talkTime: 11, share: 11 / 17, turns: 2, longestTurn: 10, interruptions: 0 },
      { speaker: 'B', talkTime: 6, share: 6 / 17, turns: 1, longestTurn: 3, interruptions: 1 },
    ]);
  });

  it('takes no short reply at the end of a turn for an interruption', () => {
    const reply = toDetection([span('A', 0, 5), span('B', 5, 5.3)], [span('B', 4.7, 5)]);
    expect(summarizeSpeakers(reply)[1].interruptions).toBe(0);
  });

  it('has shares that add up to 1, and one turn more than there are changes', async () => {
    await fc.assert(
      fc.property(detections, (detection) => {
        const total = (field: 'share' | 'turns') =>
          summarizeSpeakers(detection).reduce((sum, row) => sum + row[field], 0);
        expect([total('share'), total('turns')]).toEqual([expect.closeTo(1), detection.changes.length + 1]);
      }),
    );
  });

  it('is written as CSV', () => {
    const header = 'recording,speaker,talk_seconds,share,turns,longest_turn_seconds,interruptions,match\n';
    expect(formatDetection(talk, 'summary', { recording: 'call' })).toBe(
      `${header}call,A,11.00,0.647,2,10.00,0,\ncall,B,6.00,0.353,1,3.00,1,\n`,
    );
    expect(formatSummary({ segments: [] })).toBe(header);
  });

  it.each([
    ['=1+1', "'=1+1"],
    ['\t@SUM(A1)', "' @SUM(A1)"],
    ['a;-2', `"a;'-2"`],
    ['Doe, "J"', '"Doe, ""J"""'],
    ['Anne-Marie', 'Anne-Marie'],
  ])('keeps %j as text in a spreadsheet', (name, cell) => {
    expect(formatSummary({ segments: [span(name, 0, 1)] }, { recording: name })).toContain(`\n${cell},${cell},1.00,`);
  });

  it('has one row of eight fields, whatever the name', async () => {
    await fc.assert(
      fc.property(awkwardText, (name) => {
        const lines = formatSummary({ segments: [span(name, 0, 1)] })
          .replace(/"(?:[^"\n]|"")*"/g, '')
          .split('\n');
        expect(lines.map((line) => line.split(',').length)).toEqual([8, 8, 1]);
      }),
    );
  });
});

describe('renameSpeakers', () => {
  it('swaps labels at once, and leaves its input as it was', () => {
    const before = structuredClone(talk);
    const swapped = renameSpeakers(talk, { A: 'B', B: 'A' });
    expect(swapped.changes[0]).toMatchObject({ previous: 'B', speaker: 'A' });
    expect([renameSpeakers(swapped, new Map(Object.entries({ A: 'B', B: 'A' }))), talk]).toEqual([before, before]);
  });

  it('leaves no change or overlap between labels that get one name', async () => {
    await fc.assert(
      fc.property(detections, (detection) => {
        const { changes, segments, overlaps } = renameSpeakers(detection, { C: 'A' });
        const holder = ({ start }: Segment) => segments.find(({ end }) => end > start)?.speaker;
        expect(changes).toEqual(toDetection(segments).changes);
        expect(overlaps.map(({ start }) => start)).toEqual(
          detection.overlaps
            .filter((overlap) => holder(overlap) !== overlap.speaker.replace('C', 'A'))
            .map(({ start }) => start),
        );
      }),
    );
  });

  it("takes no label for one of Object's own names", () => {
    const odd = toDetection([span('constructor', 0, 1), span('__proto__', 1, 2)]);
    expect(renameSpeakers(odd, {})).toEqual(odd);
  });

  it.each([[['Ada']], [null], [{ A: 1 }], [{ A: ' ' }]])('refuses the names %j', (names) => {
    expect(() => renameSpeakers(talk, names as never)).toThrow(/names? .*must be/);
  });
});

describe('a match score', () => {
  const named = toDetection([
    { ...span('Ada', 0, 1), match: 0.6 },
    { ...span('Ada', 2, 5), match: 1 },
    span('S1', 5, 6),
  ]);

  it.each([
    ['text', 'Ada (match 1.00)\n'],
    ['json', '"match": 0.6'],
    ['svg', 'Ada (match 0.60): '],
    ['summary', ',0,0.90\n'],
  ] as const)('is shown in %s', (format, text) => expect(formatDetection(named, format)).toContain(text));

  it('goes with the name that it was about', () => {
    expect(renameSpeakers(named, { S1: 'Bo' }).segments[0].match).toBe(0.6);
    expect(renameSpeakers(named, { Ada: 'Bo' }).segments[0]).toEqual(span('Bo', 0, 1));
  });
});

describe('overlaps', () => {
  it("are in RTTM, joined to their speaker's touching segments", () => {
    expect(parseRttm(formatDetection(talk, 'rttm'))).toEqual([
      span('A', 0, 5),
      span('B', 2, 3),
      span('A', 6, 10),
      span('B', 8, 13),
      span('A', 14, 16),
    ]);
  });

  it('are in JSON, and in the picture', () => {
    expect(JSON.parse(formatDetection(talk, 'json'))).toEqual(talk);
    expect(formatDetection(talk, 'svg').match(/B, overlapping: [\d:.]+/g)).toEqual([
      'B, overlapping: 00:00:02.000',
      'B, overlapping: 00:00:08.000',
    ]);
  });

  it('give the same RTTM lines live as afterwards, each as soon as nothing can continue it', async () => {
    await fc.assert(
      fc.property(detections, (detection) => {
        const written: Segment[] = [];
        const lines = new ActivityLines((line) => written.push(line));
        for (const segment of detection.segments) {
          lines.settle(segment.start);
          lines.push({ type: 'start', time: segment.start, speaker: segment.speaker });
          for (const overlap of detection.overlaps.filter(
            ({ start }) => start >= segment.start && start < segment.end,
          )) {
            lines.settle(overlap.start);
            lines.push({ type: 'overlap', ...overlap });
          }
          lines.settle(segment.end);
          lines.push({ type: 'segment', ...segment });
          expect(written).toEqual(
            expect.arrayContaining(speakerActivity(detection).filter(({ end }) => end < segment.start)),
          );
        }
        lines.settle(Infinity);
        expect(written.sort((a, b) => a.start - b.start || a.end - b.end)).toEqual(speakerActivity(detection));
      }),
    );
  });
});

it('a turn lasts through pauses until somebody else speaks, and leaves the segments as they were', () => {
  const segments = [...'AABA'].map((speaker, i) => Object.freeze({ start: 10 * i, end: 10 * i + 1, speaker }));
  expect(toTurns(segments)).toEqual([{ start: 0, end: 11, speaker: 'A' }, segments[2], segments[3]]);
});
