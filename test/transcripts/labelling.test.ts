import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SpeakerChangeDetector } from '../../src/core.js';
import { formatTranscript, labelTranscript, parseTranscript, TranscriptLabeller } from '../../src/transcripts/index.js';
import type { Segment } from '../../src/events.js';
import { byLevel, chunksOf, levels } from '../detector/helpers.js';
import { anyLabels, segments } from '../evaluation/helpers.js';
import { awkwardText } from '../formats/helpers.js';

const turns = segments([0, 2, 'Ann'], [2, 4, 'Bo'], [8, 9, 'Cy']);
/** A cue whose words take a second each. */
const cue = (text: string, words: string[]) => ({
  start: 0,
  end: words.length,
  text,
  words: words.map((text, i) => ({ start: i, end: i + 1, text })),
});
const said = (cues: { speaker: string | null; text: string }[]) =>
  cues.map(({ speaker, text }) => `${speaker}: ${text}`);
const letters = (cues: { text: string }[]) => cues.map(({ text }) => text.replace(/[\s\p{Cc}]/gu, '')).join('');

describe('labelTranscript', () => {
  test.each([
    [1, 2.5, 'Ann'],
    [1.5, 3, 'Bo'],
    [2, 2, 'Bo'],
    [4.5, 5, 'Bo'],
    [7, 7.5, 'Cy'],
    [50, 51, 'Cy'],
  ])('gives %d to %d s to %s', (start, end, speaker) => {
    expect(labelTranscript([{ start, end, text: 'x', id: 7 }], turns)).toEqual([
      { start, end, text: 'x', id: 7, speaker },
    ]);
  });

  test('splits a cue at a change, with the times of its words', () => {
    const whole = cue('Are you? "Yes," sure.', ['are', 'you', 'yes', 'sure']);
    expect(labelTranscript([whole], turns)).toEqual([
      { start: 0, end: 2, speaker: 'Ann', text: 'Are you?', words: whole.words.slice(0, 2) },
      { start: 2, end: 4, speaker: 'Bo', text: '"Yes," sure.', words: whole.words.slice(2) },
    ]);
  });

  test.each([
    ['without spaces', cue('你好吗？很好。', ['你好', '吗', '很', '好']), ['Ann: 你好吗？', 'Bo: 很好。']],
    ['with an untimed word', cue('It is 42 I see', ['It', 'is', 'I', 'see']), ['Ann: It is 42', 'Bo: I see']],
    ['of word pieces', cue('So unlike you', ['So', 'un', 'like', 'you']), ['Ann: So unlike', 'Bo: you']],
    ['with a hyphen', cue('A well-known one', ['A', 'well', '-known', 'one']), ['Ann: A well-known', 'Bo: one']],
    ['whose words are not in it', cue('Other text', ['1', '2', '3']), ['Ann: Other text']],
  ])('never cuts a word in a cue %s', (_, whole, expected) => {
    expect(said(labelTranscript([whole], turns))).toEqual(expected);
  });

  test('keeps the words where no voice was found', () => {
    const labelled = labelTranscript([cue('la la', ['la', 'la'])], []);
    expect(said(labelled)).toEqual(['null: la la']);
    expect(formatTranscript(labelled, 'text')).toBe('[00:00:00.000] la la\n');
  });

  test('keeps all text in order, within the times of the cue, whatever the words and labels', async () => {
    const word = fc.record({ start: fc.nat(40), length: fc.nat(3), text: awkwardText });
    await fc.assert(
      fc.property(fc.array(word), anyLabels(), fc.constantFrom('', ' '), (rows, labels, space) => {
        const words = rows.map(({ start, length, text }) => ({ start, end: start + length, text }));
        const whole = { start: 5, end: 35, text: words.map(({ text }) => text).join(space), words };
        const pieces = labelTranscript([whole], labels);
        expect(letters(pieces)).toBe(letters([whole]));
        expect(pieces.flatMap((piece) => piece.words)).toEqual(words);
        const times = [5, ...pieces.flatMap(({ start, end }) => [start, end]), 35];
        expect(times).toEqual([...times].sort((a, b) => a - b));
      }),
      { numRuns: 300 },
    );
  });

  test('refuses a cue without times', () => {
    expect(() => labelTranscript([{ text: 'x' } as never], turns)).toThrow('cues[0].start');
  });
});

describe('formatTranscript', () => {
  const labelled = labelTranscript(
    [cue('Are you? Yes.', ['Are', 'you', 'Yes']), { start: 3, end: 4, text: 'Sure.' }],
    turns,
  );

  test('shows who speaks', () => {
    expect(formatTranscript(labelled, 'text')).toBe('[00:00:00.000] Ann: Are you?\n[00:00:02.000] Bo: Yes. Sure.\n');
    expect(formatTranscript(labelled, 'srt')).toContain('\n\n2\n00:00:02,000 --> 00:00:03,000\nBo: Yes.\n\n');
    expect(formatTranscript(labelled, 'vtt')).toContain('\n\n00:00:02.000 --> 00:00:03.000\n<v Bo>Yes.</v>\n\n');
    expect(JSON.parse(formatTranscript(labelled, 'json')).segments[1]).toMatchObject({
      speaker: 'Bo',
      words: [{ word: 'Yes' }],
    });
  });

  test.each(['srt', 'vtt', 'json'] as const)('%s reads back with every word', async (format) => {
    await fc.assert(
      fc.property(fc.array(awkwardText), (texts) => {
        const cues = texts.map((text, i) => ({
          start: i,
          end: i + 1,
          text: text.replace(/\p{Cs}/gu, ''),
          speaker: null,
        }));
        expect(letters(parseTranscript(formatTranscript(cues, format), format))).toBe(letters(cues));
      }),
      { numRuns: 500 },
    );
  });
});

describe('TranscriptLabeller', () => {
  const open = (atEnd = false) => {
    const detector = new SpeakerChangeDetector({ sampleRate: 8000, method: byLevel({ atEnd }) });
    return { detector, labeller: new TranscriptLabeller(detector) };
  };

  test('holds a word until its speaker is certain, and no longer', () => {
    const { detector, labeller } = open();
    labeller.push({ start: 0.2, end: 0.6, text: 'Hello' });
    detector.push(levels(8000, [1, 0.5]));
    expect(labeller.flush()).toEqual([]);
    detector.push(levels(8000, [1, 0.3]));
    expect(said(labeller.flush())).toEqual(['L1: Hello']);
    labeller.push({ start: 5, end: 6, text: 'late' });
    detector.end();
    expect(said(labeller.end())).toEqual(['L1: late']);
    expect(() => labeller.push({ start: 6, end: 7, text: 'x' })).toThrow('after end()');
  });

  test('gives the labels of the whole recording, whether words come before or after their audio', async () => {
    const stretches = fc.array(fc.tuple(fc.nat(3), fc.constantFrom(0.2, 1, 3)), { maxLength: 8 });
    await fc.assert(
      fc.property(stretches, fc.integer({ min: -4, max: 4 }), fc.boolean(), (stretches, lag, atEnd) => {
        const { detector, labeller } = open(atEnd);
        const found: Segment[] = [];
        detector.on('segment', (segment) => found.push(segment));
        const words = Array.from({ length: 50 }, (_, i) => ({
          start: i * 0.37,
          end: i * 0.37 + (i % 3) * 0.3,
          text: `${i}`,
        }));
        const queue = [...words];
        const live = [...chunksOf(levels(8000, [1, 1], ...stretches), 2000)].flatMap((chunk, index) => {
          detector.push(chunk);
          while (queue.length && queue[0].end + lag < index / 4) labeller.push(queue.shift() as never);
          return labeller.flush();
        });
        queue.forEach((word) => labeller.push(word));
        detector.end();
        expect([...live, ...labeller.end()]).toEqual(labelTranscript(words, found));
      }),
      { numRuns: 40 },
    );
  });
});
