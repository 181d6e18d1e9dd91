import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { describe, expect, test } from 'vitest';
import webvtt from 'webvtt-parser';
import * as formats from '../../src/formats/index.js';
import { formatTranscript } from '../../src/transcripts/index.js';
import { anyLabels, segments } from '../evaluation/helpers.js';
import { AWKWARD, awkwardText, hasProgram, saved } from './helpers.js';

const { formatDetection } = formats;
const detection = {
  changes: [{ time: 3725.0004, detectedAt: 3726, score: 0.875, speaker: 'Ann Lee', previous: 'S1' }],
  segments: segments([0.5, 2, 'S1'], [2.5, 59.9996, 'S1'], [3725.0004, 3730, 'Ann Lee']),
};
const awkward = {
  changes: [],
  segments: AWKWARD.map((speaker, i) => ({ start: 2 * i + 1, end: 2 * i + 2.5, speaker })),
};

test('text has a row for each turn', () => {
  expect(formatDetection(detection, 'text').split('\n')).toEqual([
    'start         end           score  speaker',
    '00:00:00.500  00:01:00.000  -      S1',
    '01:02:05.000  01:02:10.000  0.88   Ann Lee',
    '',
  ]);
  expect(formatDetection({ changes: [], segments: segments([0, 1, 'a\n\x1b[2J']) }, 'text')).toContain('a [2J');
});

test('JSON is the detection', () => {
  expect(JSON.parse(formatDetection(detection, 'json'))).toEqual({ ...detection, overlaps: [] });
});

test('an unknown format is refused with the known ones', () => {
  expect(() => formatDetection(detection, 'toString' as never)).toThrow('text, json, rttm, vtt, srt, audacity');
});

describe('RTTM and Audacity labels', () => {
  test('are laid out as their readers expect', () => {
    expect(formatDetection(detection, 'rttm', { recording: 'my call' })).toContain(
      'SPEAKER my_call 1 3725.000 5.000 <NA> <NA> Ann_Lee <NA> <NA>\n',
    );
    expect(formatDetection(detection, 'audacity')).toContain('\n3725.000400\t3730.000000\tAnn Lee\n');
  });

  test('RTTM reads back with the same times, and the same people apart', async () => {
    await fc.assert(
      fc.property(
        anyLabels(1, fc.oneof(awkwardText, fc.constantFrom('a b', 'a_b', '#', ';;'))),
        awkwardText,
        (labels, recording) => {
          const read = formats.parseRttm(formats.formatRttm(labels, { recording }));
          const shape = (list: typeof labels) =>
            list.map(({ start, end, speaker }) => [
              start,
              end.toFixed(6),
              list.findIndex((s) => s.speaker === speaker),
            ]);
          expect(shape(read)).toEqual(shape(labels));
        },
      ),
    );
  });

  test('Audacity labels read back', () => {
    expect(formats.parseAudacity(formats.formatAudacity(awkward.segments))).toEqual(awkward.segments);
  });
});

describe('WebVTT', () => {
  const entities = { '&amp': '&', '&lt': '<', '&gt': '>', '&amp;': '&', '&lt;': '<', '&gt;': '>' };
  const parse = (text: string) => new webvtt.WebVTTParser(entities).parse(text);

  test('is valid to the W3C parser, with a voice and plain text in each cue', () => {
    const { cues, errors } = parse(formatDetection(awkward, 'vtt'));
    expect(errors).toEqual([]);
    expect(cues).toMatchObject(
      awkward.segments.map(({ start, end, speaker }) => ({
        startTime: start,
        endTime: end,
        tree: { children: [{ name: 'v', children: [{ type: 'text', value: speaker }] }] },
      })),
    );
  });

  test('stays one valid cue whatever the name and the words', async () => {
    await fc.assert(
      fc.property(awkwardText, awkwardText, (speaker, text) => {
        const { cues, errors } = parse(formats.formatVtt([{ start: 1, end: 1, speaker, text: `${text}.` }]));
        expect([cues.length, errors]).toEqual([1, []]);
      }),
    );
  });
});

describe.skipIf(!hasProgram('ffmpeg', '-version'))('ffmpeg', () => {
  test.each(['srt', 'vtt'] as const)('reads %s with its times, and finds no markup in names', (format) => {
    const args = ['-v', 'error', '-i', saved(`a.${format}`, formatDetection(awkward, format)), '-f', 'ass', '-'];
    const events = execFileSync('ffmpeg', args, { encoding: 'utf8' }).match(/^Dialogue:.*/gm) ?? [];
    const clock = (seconds: number) => `0:00:${seconds.toFixed(2).padStart(5, '0')}`;
    // ffmpeg shields braces and backslashes in its own way.
    const plain = (text: string) => text.replace(/[\u2060\\{}]/g, '');
    expect(events.map(plain)).toEqual(
      awkward.segments.map((s) => plain(`Dialogue: 0,${clock(s.start)},${clock(s.end)},Default,,0,0,0,,${s.speaker}`)),
    );
    expect(events.join()).not.toMatch(format === 'srt' ? /\{\\an8|\\N/ : /[^\\]\{\\an8/);
  });
});

describe.skipIf(!hasProgram('praat', '--version'))('Praat', () => {
  const SCRIPT = `form Read
    sentence path
  endform
  Read from file: path$
  intervals = Get number of intervals: 1
  for i to intervals
    finish = Get end time of interval: 1, i
    label$ = Get label of interval: 1, i
    appendInfoLine: finish, "|", label$
  endfor
  points = Get number of points: 2
  appendInfo: points`;
  const read = (grid: string) =>
    execFileSync(
      'praat',
      ['--utf8', '--no-pref-files', '--run', saved('read.praat', SCRIPT), saved('a.TextGrid', grid)],
      {
        encoding: 'utf8',
      },
    ).split('\n');

  test('reads the TextGrid with its gaps, names and changes', () => {
    expect(read(formatDetection(awkward, 'textgrid', { duration: 20 }))).toEqual([
      ...awkward.segments.flatMap(({ start, end, speaker }) => [`${start}|`, `${end}|${speaker}`]),
      '20|',
      '5',
    ]);
  });

  test('reads one of overlapping segments, and one of none', () => {
    expect(read(formats.formatTextGrid(segments([0, 5, 'a'], [1, 2, 'b'])))).toEqual(['1|a', '2|b', '5|a', '0']);
    expect(read(formats.formatTextGrid([], 3))).toEqual(['3|', '0']);
  });
});

describe('SVG', () => {
  function parseXml(xml: string) {
    const found = { tags: [] as string[], texts: [] as string[], attributes: '' };
    const parser = new SaxesParser({ xmlns: true });
    parser.on('opentag', ({ name, attributes }) => {
      found.tags.push(name);
      found.attributes += Object.values(attributes).map(({ value }) => value);
    });
    parser.on('text', (text) => found.texts.push(text));
    parser.write(xml).close();
    return found;
  }

  test('has the waveform, the lanes, the curve and the true changes', () => {
    const waveform = new formats.WaveformCollector(2).push(Float32Array.of(0, 1, -0.5)).summary();
    const context = { waveform, scores: [{ time: 1, value: -2 }], reference: awkward.segments };
    const { tags, texts } = parseXml(formatDetection(detection, 'svg', context));
    expect(tags).toEqual(expect.arrayContaining(['polygon', 'polyline']));
    expect(texts).toEqual(expect.arrayContaining(['S1', 'Ann Lee', 'changes found: 1', 'true changes: 5', '1:00:00']));
    expect(texts).toContain(`${AWKWARD[0]}: 00:00:01.000 to 00:00:02.500`);
  });

  test('is well formed, finite and free of foreign elements whatever the names', async () => {
    const scores = fc.array(fc.record({ time: fc.nat(50), value: fc.constantFrom(0, -1, 3, Infinity) }));
    await fc.assert(
      fc.property(anyLabels(5, awkwardText), awkwardText, scores, (segments, recording, scores) => {
        const waveform = new formats.WaveformCollector(8000).push(new Float32Array(segments.length)).summary();
        const svg = formats.formatSvg({ changes: [], segments }, { recording, scores, waveform, reference: segments });
        const { tags, attributes } = parseXml(svg);
        expect(tags.filter((tag) => !/^(svg|title|g|rect|text|line|path|polygon|polyline)$/.test(tag))).toEqual([]);
        expect(attributes).not.toMatch(/NaN|Infinity|undefined/);
      }),
      { numRuns: 50 },
    );
  });
});

test('no writer puts a time that is not one into a file', () => {
  const bad = [{ start: NaN, end: 1, speaker: 'S1', text: 'Hi' }];
  const { formatAudacity, formatRttm, formatSrt, formatTextGrid, formatVtt } = formats;
  const calls = [
    ...[formatAudacity, formatRttm, formatSrt, formatTextGrid, formatVtt].map((write) => () => write(bad)),
    () => formats.formatSvg({ changes: [], segments: bad }),
    () => formatDetection({ changes: [], segments: bad }, 'text'),
    () => formatTranscript(bad, 'json'),
  ];
  for (const call of calls) expect(call).toThrow(/\[0\]\.start must be from 0/);
  expect(() => formatRttm(detection as never)).toThrow('segments must be an array');
});

describe('collectors', () => {
  test('the waveform holds the peak of each stretch, however the audio is cut', () => {
    const audio = new Float32Array(50_001).map((_, i) => Math.sin(i * i));
    const whole = new formats.WaveformCollector(1).push(audio).summary();
    const collector = new formats.WaveformCollector(1);
    for (let at = 0; at < audio.length; at += 77) collector.push(audio.subarray(at, at + 77));
    expect(collector.summary()).toEqual(whole);
    expect(whole).toMatchObject({ duration: 50_001, secondsPerPeak: 32 });
    expect(whole.peaks).toEqual(whole.peaks.map((_, i) => Math.max(...audio.slice(32 * i, 32 * i + 32).map(Math.abs))));
  });

  test('a long score curve is thinned, and keeps its order and its peak', () => {
    const collector = new formats.ScoreCollector();
    for (let time = 0; time < 100_000; time++) collector.push({ time, value: time === 777 ? 9 : time % 2 });
    const points = collector.points();
    expect(points).toHaveLength(Math.ceil(100_000 / 64));
    expect(points).toContainEqual({ time: 777, value: 9 });
    expect(points.map(({ time }) => Math.floor(time / 64))).toEqual([...points.keys()]);
  });
});
