import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FormatError, MAX_TEXT_LENGTH, parseAudacity, parseRttm, parseUem } from '../../src/formats/index.js';
import { parseSrt, parseVtt, parseWhisperJson } from '../../src/transcripts/index.js';
import { segments } from '../evaluation/helpers.js';

const labels = segments([0.5, 2, 'Ann'], [2.25, 4, 'Bo']);
const cues = [
  { start: 0.5, end: 2, text: 'Hello\nthere' },
  { start: 2.25, end: 4, text: '42' },
];
const rttm = 'SPEAKER a 1 0.5 1.5 <NA> <NA> Ann <NA> <NA>\nSPEAKER a 1 2.25 1.75 <NA> <NA> Bo <NA> <NA>\n';
const audacity = '0.5\t2\tAnn\n2.25\t4\tBo\n';
const srt = '1\n00:00:00,500 --> 00:00:02,000\nHello\nthere\n\n2\n00:00:02,250 --> 00:00:04,000\n42\n';
const vtt = 'WEBVTT\n\n00:00.500 --> 00:02.000\nHello\nthere\n\n00:02.250 --> 00:04.000\n42\n';
const json = JSON.stringify({ segments: cues }, null, 1);

describe.each([
  ['RTTM', parseRttm, rttm, labels],
  [
    'UEM',
    (text: string) => parseUem(text).get('a') ?? [],
    'a 1 0.5 2\na 1 2.25 4\n',
    cues.map(({ start, end }) => ({ start, end })),
  ],
  ['Audacity', parseAudacity, audacity, labels],
  ['SRT', parseSrt, srt, cues],
  ['WebVTT', parseVtt, vtt, cues],
  ["Whisper's JSON", parseWhisperJson, json, cues],
])('%s', (_, parse, clean, expected) => {
  test.each([
    ['as it is', clean],
    ['with a byte order mark', `\uFEFF${clean}`],
    ['with CRLF', clean.replaceAll('\n', '\r\n')],
    ['with CR', clean.replaceAll('\n', '\r')],
    ['with white space around lines', clean.replaceAll('\n', ' \t\n ')],
    ['double-spaced', `\n${clean.replaceAll('\n', '\n\n')}`],
    ['without a last line end', clean.trim()],
  ])('reads the same %s', (_, text) => expect(parse(text)).toEqual(expected));

  test('refuses UTF-16, and text past the limit', () => {
    expect(() => parse(Buffer.from(clean, 'utf16le').toString())).toThrow('UTF-16');
    expect(() => parse(' '.repeat(MAX_TEXT_LENGTH + 1))).toThrow('the limit is');
  });

  test('gives sound times or a FormatError, however the file is damaged', async () => {
    const insert = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 3 }),
      fc.constantFrom(...'\n-.,:9e<"[{', '-->', 'null', '1e999'),
    );
    await fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(clean.length), fc.nat(6), insert), { maxLength: 4 }), (edits) => {
        const text = edits.reduce((text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut), clean);
        let read: { start: number; end: number }[] = [];
        try {
          read = parse(text);
        } catch (error) {
          expect(error).toBeInstanceOf(FormatError);
        }
        expect(read.filter(({ start, end }) => !(start >= 0 && end >= start && end < Infinity))).toEqual([]);
      }),
      { numRuns: 1500 },
    );
  });

  // A pattern that backtracked would not come back from these within the test's time.
  test.each([' ', '\t', '1', '<', '<v ', '{\\', '-', '0:', '"NaN\\', ' #', '&#1'])(
    'gets through a long run of %j',
    (unit) => {
      for (const at of [0, 12, clean.length - 2]) {
        try {
          parse(clean.slice(0, at) + unit.repeat(300_000) + clean.slice(at));
        } catch (error) {
          expect((error as FormatError).message.length).toBeLessThan(250);
          expect(error).toBeInstanceOf(FormatError);
        }
      }
    },
  );
});

test.each([
  [
    'RTTM with tabs, comments and other kinds of line',
    parseRttm,
    `;; note\n# note\nSPKR-INFO a 1 <NA>\n${rttm.replaceAll(' ', '\t')}`,
    labels,
  ],
  ['RTTM with a comment after a line', parseRttm, rttm.replace('\n', ' ;; checked\n'), labels],
  [
    'RTTM with nine fields and decimal commas',
    parseRttm,
    rttm.replaceAll(' <NA>\n', '\n').replaceAll('.', ','),
    labels,
  ],
  [
    'Audacity labels with spaces and decimal commas',
    parseAudacity,
    audacity.replaceAll('\t', '  ').replaceAll('.', ','),
    labels,
  ],
  [
    'Audacity labels with a heading, a note and frequencies',
    parseAudacity,
    `Start\tEnd\tLabel\n# x\n1\t1\tcough\n${audacity}\\\t100\t900\n`,
    labels,
  ],
  ['Audacity labels that a spreadsheet has quoted', parseAudacity, audacity.replace(/[^\t\n]+/g, '"$&"'), labels],
  ['JSON with times as strings', parseWhisperJson, json.replace('2.25', '"2.25"'), cues],
  ['SRT without numbers', parseSrt, srt.replace(/^\d\n/gm, ''), cues],
  ['SRT without blank lines', parseSrt, srt.replace('\n\n', '\n'), cues],
  [
    'SRT with styles and positions',
    parseSrt,
    srt.replace('\nHello', ' X1:1\n{\\an8}<i><font color="red">Hello</font></i>'),
    cues,
  ],
  [
    'SRT with points, short fields and comments',
    parseSrt,
    `# a\n${srt.replace('00:00:00,500 --> ', '0:0:0.5-->').replace('\n\n', '\n\n# b\n')}`,
    cues,
  ],
  [
    'WebVTT with a header, notes, styles, names and settings',
    parseVtt,
    vtt
      .replace('\n\n', ' - talk\nKind: captions\n\nSTYLE\n::cue {}\n\nintro\n')
      .replace('there\n', 'there\n\nNOTE one\ntwo\n')
      .replace('04.000', '04.000 line:0'),
    cues,
  ],
  [
    'WebVTT with tags and entities',
    parseVtt,
    vtt.replace('Hello', '<v.loud Ann Lee><c.red>H&#101;l&#x6C;o</c></v>'),
    cues,
  ],
])('reads %s', (_, parse, text, expected) => expect(parse(text)).toEqual(expected));

test.each([
  [parseRttm, rttm.replace('Bo', 'Bo Li'), /line 2: .*space in a name/],
  [parseRttm, rttm.replace('Bo <NA>', 'Bo Li'), /line 2: .*space in a name/],
  [parseRttm, rttm.replace('1.75', '-1'), /line 2: the duration must be from 0/],
  [parseRttm, rttm.replace('2.25', '0x10'), /line 2: the start must be a number/],
  [parseRttm, `\n${audacity}`, /line 2: an RTTM line starts with SPEAKER/],
  [parseRttm, rttm.replace(' a ', ' b '), /holds 2 recordings/],
  [parseAudacity, audacity.replace('4', '1'), /line 2: the end, 1, is before/],
  [parseAudacity, audacity.replace('Bo', ''), /line 2: the label has no text/],
  [parseAudacity, '1\t1\tAnn\n', /line 1: .*only point labels/],
  [parseAudacity, '1 200,5\t1 300,5\tAnn', /line 1: the start must be a number/],
  [parseAudacity, audacity.replace('2.25', '#DIV/0!'), /line 2: the start must be a number/],
  [parseAudacity, rttm, /line 1: .*named \*.rttm/],
  [parseSrt, srt.replace('250 -->', '250 ->'), /line 7: expected "start --> end"/],
  [parseSrt, srt.replace('00:00:04', '00:00:61'), /line 7: expected a time/],
  [parseSrt, srt.replace(/00:00:02,250.*\n/, ''), /line 7: expected "start --> end"/],
  [parseVtt, vtt.replace('250 -->', '250 ->'), /line 7: expected "start --> end"/],
  [parseVtt, `WEBVTT\n\n00:01.000 --> 00:02.000\nHi\n\nsoon --> later\nBye\n`, /line 6: expected a time/],
  [parseVtt, `WEBVTT\n\n00:01.000 --> 00:02.000\nHi\n\nlast\n0x:03 --> 00:04\nBye\n`, /line 7: expected a time/],
  [parseVtt, `WEBVTT\n\n00:01.000 --> 00:02.000\nHi\n\n00:03.000 to 00:04.000\nBye\n`, /line 6: expected "start/],
  [parseSrt, `00:00:01,000 --> 00:00:02,000\nHi\n\nsoon --> later\nBye\n`, /line 4: expected a time/],
  [parseVtt, 'Just some words', /line 1: expected "start --> end"/],
  [parseWhisperJson, json.replace('2.25', '2,25'), /line 9: not valid JSON/],
  [parseWhisperJson, json.replace('2.25', 'soon'), /line 9: not valid JSON/],
  [parseWhisperJson, json.replace('2.25', '"soon"'), /the start of segments\[1\] must be a number/],
  [parseWhisperJson, '{"text": "Hi"}', /holds no times/],
])('a bad file is refused with its place and cause: %#', (parse, text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test('one recording is picked from an RTTM of several', () => {
  expect(parseRttm(rttm.replace(' a ', ' my_call '), { recording: 'my call' })).toEqual(labels.slice(0, 1));
});

test('what only looks like markup stays a word', () => {
  const text = '# la <unk> a --> b <3';
  expect(parseSrt(srt.replace('42', text))[1].text).toBe(text);
  expect(parseVtt(vtt.replace('42', text))[1].text).toBe(text);
});

const words = [
  { start: 1, end: 2, text: 'Hi,' },
  { start: 2, end: 3, text: 'Bo' },
];

test('time stamps inside a WebVTT cue are word times', () => {
  const text = 'WEBVTT\n\n00:01.000 --> 00:03.000\n \nHi,<00:00:02.000><c> Bo</c>\n';
  expect(parseVtt(text)).toEqual([{ start: 1, end: 3, text: 'Hi, Bo', words }]);
});

describe("Whisper's dialects", () => {
  const cue = { start: 1, end: 3, text: 'Hi, Bo' };
  const timed = (space: string) => words.map(({ start, end, text }) => ({ word: space + text, start, end }));

  test.each([
    ['Whisper', { segments: [{ ...cue, text: ' Hi, Bo', words: timed(' ') }] }, [{ ...cue, words }]],
    ["OpenAI's API", { segments: [cue], words: timed('') }, [{ ...cue, words }]],
    ["OpenAI's API with words alone", { text: 'Hi, Bo', words: timed('') }, [{ ...cue, words }]],
    [
      'WhisperX',
      { segments: [{ ...cue, text: 'Hi, Bo 2', words: [...timed(''), { word: '2' }] }] },
      [{ ...cue, text: 'Hi, Bo 2', words }],
    ],
    ['whisper.cpp', { transcription: [{ offsets: { from: 1000, to: 3000 }, text: ' Hi, Bo' }] }, [cue]],
    [
      'Transformers',
      { chunks: [{ timestamp: [1, null], text: ' Hi, Bo' }] },
      [{ ...cue, end: 1.4, isOpenEnded: true }],
    ],
    ['a list of words', timed(' '), words],
  ])('%s', (_, value, expected) => expect(parseWhisperJson(JSON.stringify(value))).toEqual(expected));

  test("Python's NaN is passed over, but not as a word", () => {
    expect(parseWhisperJson('[{"start": 1, "end": 3, "text": "\\"NaN", "p": NaN}]')).toEqual([
      { ...cue, text: '"NaN' },
    ]);
  });

  test('words without segments are grouped at pauses', () => {
    const value = { text: 'Hi, Bo. Yes!', words: [...timed(''), { word: 'yes', start: 5, end: 6 }] };
    expect(parseWhisperJson(JSON.stringify(value)).map(({ text }) => text)).toEqual(['Hi, Bo.', 'Yes!']);
  });
});
