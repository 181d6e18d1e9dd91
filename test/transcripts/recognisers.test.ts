import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FormatError } from '../../src/formats/index.js';
import { formatTranscript, labelTranscript, parseTranscript } from '../../src/transcripts/index.js';
import { label, linesOf, turns } from './helpers.js';

type Row = [text: string, start: number, end: number];
const ROWS: Row[] = [
  ['Calm', 4, 4.9],
  ['weather.', 5, 6],
  ['Pack', 6.65, 7.5],
  ['tonight.', 7.5, 8.5],
];
const TOKENS: Row[] = [
  [' Calm', 4, 4.9],
  [' wea', 5, 5.5],
  ['ther', 5.5, 6],
  ['.', 6, 6.65],
  [' Pack', 6.65, 7.5],
  [' ton', 7.5, 8],
  ['ight.', 8, 8.5],
];
const text = 'Calm weather. Pack tonight.';
const span = { start: 4, end: 8.5 };
const bare = (word: string) => word.replace('.', '').toLowerCase();
const words = ROWS.map(([word, start, end]) => ({ word: ` ${word}`, start, end, probability: 0.9 }));
const plain = ROWS.map(([word, start, end]) => ({ word: bare(word), start, end }));
const tuples = ROWS.map(([word, start, end]) => [start, end, ` ${word}`, 0.9]);
const cpp = ([text, from, to]: Row) => ({ text, offsets: { from: 1000 * from, to: 1000 * to } });
const assembly = ROWS.map(([text, start, end]) => ({ text, start: 1000 * start, end: 1000 * end, confidence: 1 }));
const deepgram = (rows: Row[]) => ({
  alternatives: [
    { words: rows.map(([word, start, end]) => ({ word: bare(word), punctuated_word: word, start, end })) },
  ],
});
const vosk = (rows: Row[]) => ({ result: rows.map(([word, start, end]) => ({ conf: 1, word, start, end })), text });
const [early, late] = [ROWS.slice(0, 2), ROWS.slice(2)];

const FILES: Record<string, unknown> = {
  Whisper: { text, language: 'en', segments: [{ id: 0, ...span, text: ` ${text}`, avg_logprob: -0.2, words }] },
  "OpenAI's API": { text, segments: [{ ...span, text }], words: plain },
  "OpenAI's API, words alone": { text, words: plain },
  'whisper-timestamped': {
    segments: [{ ...span, text, words: ROWS.map(([text, start, end]) => ({ text, start, end, confidence: 1 })) }],
  },
  'faster-whisper, words as lists': { segments: [{ ...span, text, words: tuples }] },
  'faster-whisper, all as lists': [[1, 0, 4, 8.5, ` ${text}`, [50_364, 1], 0, -0.2, 1, 0, tuples]],
  'a segment timed by its words': { segments: [{ start: null, end: null, text, words }] },
  'a list of words': words,
  'a list of tokens': TOKENS.map(([text, start, end]) => ({ text, start, end })),
  'whisper.cpp with tokens': {
    transcription: [{ ...cpp([` ${text}`, 4, 8.5]), tokens: [['[_BEG_]', 4, 4] as Row, ...TOKENS].map(cpp) }],
  },
  'whisper.cpp, a token a segment': { transcription: [['', 0, 0] as Row, ...TOKENS].map(cpp) },
  'Transformers with words': {
    text,
    chunks: ROWS.map(([word, start, end], i) => ({ text: ` ${word}`, timestamp: [start, i < 3 ? end : null] })),
  },
  Deepgram: { metadata: { duration: 12 }, results: { channels: [deepgram(ROWS)], utterances: [{ words: plain }] } },
  'Deepgram with two channels': { results: { channels: [deepgram(late), deepgram(early)] } },
  'Deepgram live': [early, early, late].map((rows, i) => ({ is_final: i > 0, channel: deepgram(rows) })),
  AssemblyAI: { status: 'completed', text, words: assembly, utterances: [{ words: assembly }] },
  "AssemblyAI's sentences": { sentences: [{ text, start: 4000, end: 8500, confidence: 1, words: assembly }] },
  "AssemblyAI's words alone": assembly,
  'AWS Transcribe': {
    jobName: 'job',
    results: {
      items: ROWS.flatMap(([word, start, end]) => [
        {
          type: 'pronunciation',
          start_time: `${start}`,
          end_time: `${end}`,
          alternatives: [{ content: word.replace('.', '') }],
        },
        ...(word.endsWith('.') ? [{ type: 'punctuation', alternatives: [{ content: '.' }] }] : []),
      ]),
    },
  },
  Vosk: vosk(ROWS),
  'Vosk with alternatives': [{ alternatives: [vosk(ROWS), vosk(ROWS)] }],
  'Vosk, one result after another': [{ partial: 'calm' }, vosk(early), { text: '' }, vosk(late)]
    .map((each) => JSON.stringify(each, null, 2))
    .join('\n'),
  'vosk-transcriber': {
    monologues: [{ terms: ROWS.map(([text, start, end]) => ({ text, start, end, type: 'WORD' })) }],
  },
};
const textOf = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

describe.each(Object.entries(FILES))('%s', (_, value) => {
  const json = textOf(value);

  test('gives each speaker their words, once, by either way', () => {
    const srt = label(json, 'json', 'srt');
    expect(linesOf(srt)).toEqual(['S1: Calm weather.', 'S2: Pack tonight.']);
    expect(srt).toContain('00:00:06,650 -->');
    expect(formatTranscript(labelTranscript(parseTranscript(json, 'json'), turns), 'srt')).toBe(srt);
  });

  test('keeps its fields, and is the same when labelled again', () => {
    const once = label(json, 'json');
    const { segments, ...kept } = JSON.parse(once);
    expect([segments[0].speaker, segments.at(-1).speaker]).toEqual(['S1', 'S2']);
    if (value?.constructor === Object) expect({ ...kept, segments: 0 }).toMatchObject({ ...value, segments: 0 });
    expect(label(once, 'json')).toBe(once);
  });

  test('gives sound cues or a FormatError, whatever replaces one of its values', async () => {
    const places = [...json.matchAll(/"[^"]*"(?!:)|[\d.]+|null|\[[^[\]]*\]|\{[^{}]*\}/g)];
    const property = fc.property(fc.constantFrom(...places), fc.json({ maxDepth: 1 }), ({ 0: old, index }, other) => {
      const damaged = json.slice(0, index) + other + json.slice(index + old.length);
      try {
        const { segments } = JSON.parse(label(damaged, 'json'));
        expect(segments.filter(({ start, end }: typeof span) => !(start >= 0 && end >= start))).toEqual([]);
        label(damaged, 'json', 'vtt');
      } catch (error) {
        if (!(error instanceof FormatError)) throw error;
      }
    });
    await fc.assert(property, { numRuns: 200 });
  });
});

test("the pieces of a segment keep its fields, and a person's speaker is not lost", () => {
  const segment = { id: 0, ...span, text, avg_logprob: -0.2, speaker: 'SPEAKER_00', words };
  expect(JSON.parse(label(textOf([segment]), 'json')).segments[1]).toEqual({
    ...segment,
    ...{ start: 6.65, text: 'Pack tonight.', speaker: 'S2', original_speaker: 'SPEAKER_00', words: words.slice(2) },
  });
});

test('missing times are shared out, and an open end lasts until speech does', () => {
  const chunks = [
    [0, 2],
    [null, null],
    [6, null],
  ].map((timestamp) => ({ timestamp, text: ' Some more words.' }));
  const { segments } = JSON.parse(label(textOf({ chunks }), 'json'));
  expect(segments).toMatchObject([
    { end: 2 },
    { start: 2, end: 6, speaker: 'S1' },
    { start: 6, end: 12.2, speaker: 'S2' },
  ]);
});

test('an untimed word goes with its sentence', () => {
  const spoken = [...words.slice(0, 2), { word: '14' }, ...words.slice(2)];
  const { segments } = JSON.parse(
    label(textOf([{ ...span, text: 'Calm weather. 14 pack tonight.', words: spoken }]), 'json'),
  );
  expect(segments[1]).toMatchObject({ text: '14 pack tonight.', words: spoken.slice(2) });
});

test.each([
  [{ results: [{ alternatives: [{ transcript: 'Hi', words: [] }] }] }, 'Google Speech-to-Text'],
  [{ recognizedPhrases: [] }, 'Azure'],
  [{ monologues: [{ elements: [] }] }, 'Rev AI'],
  [{ lines: [], title: 'x' }, 'has the fields "lines, title"'],
  [{ segments: [{ start: 4000, end: 6000, text: 'Calm weather.' }] }, 'milliseconds'],
  [[{ from: 1, to: 2, text: 'Hi' }], 'holds no times'],
  [[{ partial: '' }, { text: 'calm' }], 'SetWords'],
])('another shape is refused by name: %j', (value, message) => {
  expect(() => parseTranscript(textOf(value), 'json')).toThrow(message);
});
