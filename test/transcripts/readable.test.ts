import { describe, expect, test } from 'vitest';
import { formatTranscript, labelTranscript, parseSrt } from '../../src/transcripts/index.js';
import { segments } from '../evaluation/helpers.js';
import { label, linesOf, turns } from './helpers.js';

describe('words are found in their text', () => {
  test.each([
    ['How much? 20 dollars.', 'how much|twenty dollars', 'How much?'],
    ['How much? $21, one more.', 'how much|twenty one dollars one more', 'How much?'],
    ['It was 25. 30 came.', 'it was twenty five|thirty came', 'It was 25.'],
    ['That’s all. It’s colour.', "that's all|it's color", 'That’s all.'],
    ['Déjà vu? ÉTÉ again.', 'deja vu|ete again', 'Déjà vu?'],
    ['Going to go? A man, a plan.', 'gonna go|a man a plan', 'Going to go?'],
    ['Tu viens ? « Oui », dit-il.', 'tu viens|oui dit il', 'Tu viens ?'],
    ['Ready?\n- Yes, now.', 'ready|yes now', 'Ready?'],
    ['I was—Stop it.', 'i was|stop it', 'I was—'],
    ['船九点开吗?对,今晚收拾', '船 九点 开吗?|对, 今晚 收拾', '船九点开吗?'],
    ['行きますか。「はい」と言った', '行き ます か|はい と 言った', '行きますか。'],
    ['สวัสดีครับขอบคุณค่ะ', 'สวัสดี ครับ|ขอบคุณ ค่ะ', 'สวัสดีครับ'],
  ])('%j', (text, spoken, first) => {
    const words = spoken
      .split('|')
      .flatMap((half, side) =>
        half.split(' ').map((word, i) => ({ start: 7 * side + i, end: 7 * side + i + 1, text: word })),
      );
    const pieces = labelTranscript([{ start: 0, end: 12, text, words }], turns);
    expect(pieces).toMatchObject([
      { speaker: 'S1', text: first },
      { speaker: 'S2', text: text.slice(first.length).trim(), start: 7 },
    ]);
  });
});

describe('a long turn', () => {
  const sentence =
    'The ferry leaves at nine, so we should pack the sandwiches and the maps and the coats and boots tonight.';
  const words = `${sentence} `
    .repeat(30)
    .trim()
    .split(' ')
    .map((text, i) => ({ start: 0.3 * i, end: 0.3 * i + 0.25, text }));
  const text = words.map((word) => word.text).join(' ');
  const whole = { start: 0, end: 200, text };
  const alone = segments([0, 200, 'S1']);

  test.each([
    ['single words', words],
    ['one cue with word times', [{ ...whole, words }]],
  ])('of %s becomes subtitles of readable length', (_, cues) => {
    const lines = linesOf(formatTranscript(labelTranscript(cues, alone), 'srt'));
    expect(lines.map((line) => line.slice(4)).join(' ')).toBe(text);
    expect(lines.filter((line) => line.length < 20 || line.length > 84)).toEqual([]);
  });

  test('of subtitles with one word each is joined too', () => {
    const srt = words.map((word) => formatTranscript([{ ...word, speaker: null }], 'srt')).join('');
    expect(parseSrt(label(srt, 'srt', 'srt', alone))).toHaveLength(60);
  });

  test.each([
    ['single words', words],
    ['one cue without word times', [whole]],
    ['one cue without punctuation', [{ ...whole, text: text.replace(/[.,]/g, '') }]],
    ['one cue without spaces', [{ ...whole, text: '今晚收拾'.repeat(800) }]],
  ])('of %s becomes paragraphs', (_, cues) => {
    const paragraphs = formatTranscript(labelTranscript(cues, alone), 'text').trim().split('\n\n');
    const said = paragraphs.map((paragraph) => paragraph.replace(/^\[[\d:.]+\] S1: /, ''));
    expect(said.join('').replaceAll(' ', '')).toBe(
      cues
        .map((cue) => cue.text)
        .join('')
        .replaceAll(' ', ''),
    );
    expect(said.slice(0, -1).filter(({ length }) => length < 200 || length > 450)).toEqual([]);
    expect(said.length).toBeGreaterThan(5);
  });
});
