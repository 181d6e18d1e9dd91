import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import webvtt from 'webvtt-parser';
import { formatSrt, formatVtt } from '../../src/formats/index.js';
import { parseTranscript, parseVtt, readTranscript } from '../../src/transcripts/index.js';
import { anyLabels, segments } from '../evaluation/helpers.js';
import { awkwardText } from '../formats/helpers.js';
import { label, linesOf } from './helpers.js';

const clock = (seconds: number) => `00:00:${seconds.toFixed(3).padStart(6, '0')}`;
type Row = [start: number, end: number, text: string];
const blocks = (rows: Row[]) => rows.map(([start, end, text]) => `${clock(start)} --> ${clock(end)}\n${text}\n`);
const vtt = (...rows: Row[]) => ['WEBVTT\n', ...blocks(rows)].join('\n');
const srt = (...rows: Row[]) =>
  blocks(rows)
    .map((block, i) => `${i + 1}\n${block.replace(/(\d)\.(\d)/g, '$1,$2')}\n`)
    .join('');
const texts = (text: string, format: 'srt' | 'vtt') => parseTranscript(text, format).map((cue) => cue.text);

describe.each([
  ['vtt', vtt],
  ['srt', srt],
] as const)('rolling captions as %s', (format, write) => {
  const spokenLines = fc.array(fc.constantFrom('yes', 'no', 'the weather is calm'), { minLength: 3, maxLength: 12 });

  test.each([true, false])('give each line as often as it was said (with cues of 10 ms: %s)', async (holds) => {
    await fc.assert(
      fc.property(spokenLines, (lines) => {
        const rows = lines.flatMap((line, i): Row[] => {
          const shown: Row = [2 * i, 2 * i + 1.99, `${lines[i - 1] ?? ' '}\n${line}`];
          return holds ? [shown, [2 * i + 1.99, 2 * i + 2, `${line}\n `]] : [shown];
        });
        expect(texts(write(...rows), format)).toEqual(lines);
      }),
    );
  });

  test('are not seen in ordinary subtitles that repeat a line', () => {
    const lines = ['No.', 'No.', 'Go.\nNow.', 'Now.\nPlease.', 'Why?\nTell me.'];
    expect(texts(write(...lines.map((line, i): Row => [i, i + 1, line])), format)).toEqual(lines);
  });
});

test.each([
  ['vtt', vtt],
  ['srt', srt],
] as const)("Whisper's highlighted %s gives each word once, with its time", (format, write) => {
  const rows: Row[] = [
    [5, 6, '<u>Calm?</u> Pack it.'],
    [6, 7, 'Calm? Pack it.'],
    [7, 8, 'Calm? <u>Pack</u> it.'],
    [8, 9, 'Calm? Pack <u>it.</u>'],
    [9, 10, '<u>Now</u> now'],
    [10, 11, 'Now <u>now</u>'],
    [11, 11.5, '<u>Now</u> now'],
    [11.5, 12, 'Now <u>now</u>'],
  ];
  expect(linesOf(label(write(...rows), format, 'srt'))).toEqual([
    'S1: Calm?',
    'S2: Pack it.',
    'S2: Now now',
    'S2: Now now',
  ]);
});

describe('WebVTT', () => {
  test("has the cues that the W3C's parser finds", async () => {
    const line = fc.constantFrom('word', 'NOTE the time', '42', 'STYLE', 'a -> b');
    const lines = fc.array(line, { minLength: 1, maxLength: 3 }).map((each) => each.join('\n'));
    const cue = fc.tuple(
      fc.constantFrom('', 'intro\n', '7\n'),
      fc.constantFrom('', ' line:0'),
      fc.constantFrom('', ' \n'),
      lines,
    );
    const block = fc.oneof(cue, fc.constantFrom('NOTE one\ntwo', 'stray', 'a stray\nblock'));
    await fc.assert(
      fc.property(fc.array(block), fc.constantFrom('\n\n', '\n\n\n'), (parts, gap) => {
        const written = parts.map((part, i) =>
          typeof part === 'string'
            ? part
            : `${part[0]}${clock(i)} --> ${clock(i + 1)}${part[1]}\n${part[2]}${part[3]} ${i}`,
        );
        const text = `${['WEBVTT\nKind: captions', ...written].join(gap)}\n`;
        const expected = new webvtt.WebVTTParser().parse(text).cues;
        expect(parseVtt(text)).toEqual(
          expected.map((c) => ({ start: c.startTime, end: c.endTime, text: c.text.trim() })),
        );
      }),
      { numRuns: 300 },
    );
  });

  test('tells of text outside any cue, and keeps it as a note', () => {
    const text = `${vtt([1, 2, 'Hi'])}\nthere\n`;
    expect(readTranscript(text, 'vtt').warnings).toEqual(['line 6: "there" is not part of a cue']);
    expect(label(text, 'vtt')).toContain('\n\nNOTE there\n');
  });

  test("has HTML's character references, and a ruby's reading is no word", () => {
    const text = vtt([1, 2, 'caf&eacute; &mdash; it&rsquo;s &lt;b&gt; R&D <ruby>海<rt>umi</rt></ruby>']);
    expect(texts(text, 'vtt')).toEqual(['café — it’s <b> R&D 海']);
    expect(label(text, 'vtt')).toContain('café — it’s &lt;b&gt; R&D <ruby>海<rt>umi</rt></ruby>');
  });

  test('keeps its header, styles, identifiers, settings and tags, also in a cue that is split', () => {
    const head = 'WEBVTT - talk\n\nSTYLE\n::cue { color: teal }\n\nintro\n00:00:04.000 --> ';
    const text = `${head}00:09.000 line:0\n<i>Calm <00:05.000>today.<00:06.800><c.red> Pack</c></i> it\n`;
    expect(label(text, 'vtt')).toBe(
      `${head}00:00:06.800 line:0\n<v S1><i>Calm <00:05.000>today.</i></v>\n\n` +
        'intro-2\n00:00:06.800 --> 00:00:09.000 line:0\n<v S2><i><c.red>Pack</c></i> it</v>\n',
    );
    expect(linesOf(label(text, 'vtt', 'srt'))).toEqual(['S1: <i>Calm today.</i>', 'S2: <i>Pack</i> it']);
  });
});

test('SubRip keeps its styling and positions, and a cue that ends before it starts', () => {
  const text = srt([1, 2, '{\\an8}<font color="red">Hi</font>'], [7.02, 7, 'Note: <b>then</b>']).replace(
    '02,000',
    '$& X1:4',
  );
  expect(label(text, 'srt')).toBe(
    srt([1, 2, '{\\an8}S1: <font color="red">Hi</font>'], [7.02, 7.021, 'S2: Note: <b>then</b>']).replace(
      '02,000',
      '$& X1:4',
    ),
  );
});

describe('names', () => {
  const named = segments([0, 6, 'Ada Byron'], [6, 12, 'Grace']);

  test('from an earlier run give way, and those of people stay', () => {
    for (const [format, write] of [
      ['srt', srt],
      ['vtt', vtt],
    ] as const) {
      const text = write([1, 2, 'Hi'], [7, 8, 'Bye']);
      const withNames = label(text, format, format, named);
      expect(label(label(text, format), format, format, named)).toBe(withNames);
      expect(label(withNames, format)).toBe(withNames);
      expect(label(withNames, format, 'text')).toBe('[00:00:01.000] Ada Byron: Hi\n[00:00:07.000] Grace: Bye\n');
    }
  });

  test.each([
    ['srt', formatSrt],
    ['vtt', formatVtt],
  ] as const)('labelling %s twice changes nothing', async (format, write) => {
    const speaker = fc.constantFrom('S1', 'S2', 'Ada', 'Dr. Who: II', '<b>&');
    await fc.assert(
      fc.property(fc.array(awkwardText, { maxLength: 6 }), anyLabels(250, speaker), (words, speakers) => {
        const text = write(words.map((each, i) => ({ start: 3 * i, end: 3 * i + 2, text: `x${each}`, speaker: null })));
        const once = label(text, format, format, speakers);
        expect(label(once, format, format, speakers)).toBe(once);
      }),
      { numRuns: 300 },
    );
  });
});

test('any markup that is split keeps its letters, in cues that label the same again', async () => {
  const piece = fc.constantFrom(
    'word',
    ' ',
    ' ',
    '\n',
    '<i>',
    '</i>',
    '<c.x>',
    '</c>',
    '&amp;',
    '&nbsp;',
    '。',
    '海',
    'stamp',
    'stamp',
  );
  const letters = (text: string) => texts(text, 'vtt').join('').replace(/\s/g, '');
  await fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 30, size: 'max' }),
      anyLabels(250, fc.constantFrom('S1', 'S2')),
      (pieces, speakers) => {
        const markup = pieces.map((each, i) => (each === 'stamp' ? `<${clock(i + 1)}>` : each)).join('');
        const text = vtt([0, 40, `a${markup.replace(/\n+/g, '\n')}z`]);
        const once = label(text, 'vtt', 'vtt', speakers);
        expect(letters(once)).toBe(letters(text));
        expect(label(once, 'vtt', 'vtt', speakers)).toBe(once);
      },
    ),
    { numRuns: 500 },
  );
});
