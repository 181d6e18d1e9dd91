import { mkdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { evaluate } from '../../src/evaluation/index.js';
import { bic, detectSpeakerChanges, formatAudacity, formatRttm, loadBackgroundModels, ubm } from '../../src/index.js';
import { readLabels } from '../../src/node/index.js';
import { segments } from '../evaluation/helpers.js';
import { chunk, formatChunk, read, riff, SAMPLE, scratchFolder, wav } from '../node/audio-files.js';
import { buildCommand } from './command.js';

const scratch = scratchFolder();
const { run } = buildCommand(scratch.folder);
const json = (...args: string[]) => JSON.parse(run([...args, '--format', 'json']).stdout);
const { samples: whole, sampleRate } = await read(SAMPLE);
const samples = whole.subarray(0, 16.2 * sampleRate);
const turns = (await readLabels(SAMPLE.replace(/flac$/, 'rttm'))).slice(0, 3);

for (const folder of ['truth/radio', 'truth/calls', 'results']) mkdirSync(scratch.path(folder), { recursive: true });
for (const name of ['truth/radio/news', 'truth/calls/call', 'truth/calls/unlabelled', 'talk']) {
  scratch.write(`${name}.wav`, wav([samples]));
}
scratch.write('truth/radio/news.rttm', formatRttm(turns));
scratch.write('truth/calls/call.txt', formatAudacity(turns));

describe('evaluate', () => {
  it('scores a method on each set, with either kind of labels', () => {
    const { stdout, stderr } = run(['evaluate', 'truth', '-m', 'bic', '-f', 'json', '-j', '1']);
    const expected = evaluate(turns, detectSpeakerChanges(samples, { sampleRate, method: bic() }).segments);
    const { sets } = JSON.parse(stdout);
    expect(Object.keys(sets)).toEqual(['calls', 'radio']);
    for (const key of ['trueChanges', 'f1', 'der'] as const) expect(sets.calls[key]).toBeCloseTo(expected[key]);
    expect(stderr).toMatch(/unlabelled\.wav: warning: left out/);
  });

  it('scores earlier results, at the given tolerance and shortest turn', () => {
    const late = turns.map((turn) => ({ ...turn, start: turn.start + 0.8 }));
    scratch.write('results/news.rttm', formatRttm(late));
    scratch.write('results/call.rttm', formatRttm(turns));
    expect(run(['evaluate', 'truth', 'results']).stdout).toMatch(/^mean +4 +2 +0\.500 +0\.500 +0\.500/m);
    expect(json('evaluate', 'truth', 'results', '--tolerance', '1').mean.f1).toBe(1);
    expect(json('evaluate', 'truth', 'results', '--min-turn', '4').mean.trueChanges).toBe(2);
  });

  describe('with corpus files', () => {
    const lines = (recording: string, ...rows: [number, number, string][]) =>
      formatRttm(segments(...rows), { recording });
    const der = (...args: string[]) => json('evaluate', ...args, '--collar', '0').mean.der;
    const [first, second] = [lines('a', [0, 10, 'Ann']), lines('b', [0, 10, 'Bo'])];
    scratch.write('all.rttm', first + second);
    scratch.write('guess.rttm', lines('b', [0, 5, 'x']) + lines('a', [0, 10, 'x']));
    mkdirSync(scratch.path('each'));
    scratch.write('each/a.rttm', first);
    scratch.write('each/b.rttm', lines('b', [0, 8, 'x']));

    it('pairs recordings by name, whichever side holds several', () => {
      expect([der('all.rttm', 'guess.rttm'), der('all.rttm', 'each')]).toEqual([0.25, expect.closeTo(0.1, 9)]);
      expect(der('each', 'guess.rttm')).toBeCloseTo(3 / 18, 9);
      expect(json('evaluate', 'all.rttm', 'guess.rttm').mean.der).toBeCloseTo(4.75 / 19, 9);
    });

    it('counts a recording without a line as missed, and says so', () => {
      const { stdout, stderr } = run(['evaluate', 'all.rttm', 'each/a.rttm', '-f', 'json']);
      expect([JSON.parse(stdout).mean.der, stderr]).toEqual([0.5, expect.stringContaining('no line for "b"')]);
    });

    it('leaves out what a UEM file or a NOSCORE line does', () => {
      scratch.write('parts.uem', 'a 1 0 4\naudio/b.sph 1 0 6\n');
      expect(der('all.rttm', 'guess.rttm', '--uem', 'parts.uem')).toBeCloseTo(0.1, 9);
      expect(der('all.rttm', 'guess.rttm', 'parts.uem')).toBeCloseTo(0.1, 9);
      scratch.write('masked.rttm', `${first}${second}NOSCORE b 1 5 5 <NA> <NA> <NA> <NA> <NA>\n`);
      expect(der('masked.rttm', 'guess.rttm')).toBe(0);
    });

    it('finds the labels of recordings in one file for all', () => {
      scratch.write('corpus.rttm', ['talk', 'news'].map((recording) => formatRttm(turns, { recording })).join(''));
      const paths = ['talk.wav', 'truth/calls/unlabelled.wav', 'corpus.rttm'];
      expect(json('evaluate', ...paths, '-m', 'bic').mean.trueChanges).toBe(2);
    });
  });

  it('names the file and line of bad labels', () => {
    scratch.write('bad.rttm', `${formatRttm(turns)}SPEAKER talk 1 soon 2 <NA> <NA> Ada <NA> <NA>\n`);
    const { status, stderr } = run(['evaluate', 'talk.wav', 'bad.rttm']);
    expect([status, stderr]).toEqual([1, expect.stringContaining('bad.rttm: line 4:')]);
  });

  it('refuses options that it would ignore', () => {
    expect(run(['--method', 'bic', 'evaluate', 'truth']).status).toBe(2);
    expect(run(['evaluate', 'truth', 'results', '--latency', '1']).status).toBe(2);
  });
});

describe('one bad file among many is named, and the others are finished', () => {
  for (const folder of ['mixed', 'found']) mkdirSync(scratch.path(folder));
  const floats = Buffer.from(samples.slice().fill(NaN, 12 * sampleRate).buffer);
  scratch.write('mixed/a-empty.wav', '');
  scratch.write('mixed/b-damaged.wav', riff([formatChunk({ tag: 3, bits: 32 }), chunk('data', floats)]));
  for (const name of ['c-mislabelled', 'd-good']) scratch.write(`mixed/${name}.wav`, wav([samples]));
  for (const name of ['a-empty', 'b-damaged', 'd-good']) scratch.write(`mixed/${name}.rttm`, formatRttm(turns));
  scratch.write('mixed/c-mislabelled.rttm', 'SPEAKER soon');
  for (const name of ['c-mislabelled', 'd-good']) scratch.write(`found/${name}.rttm`, formatRttm(turns));

  it.each([
    ['evaluate mixed -m weighted -j 1 -f json', 'abc', { mean: { trueChanges: 2 } }],
    ['evaluate mixed found -f json', 'abc', { mean: { trueChanges: 2, f1: 1 } }],
    ['calibrate mixed -m weighted -f json', 'abc', { rates: { trueChanges: 2 } }],
    ['train-ubm mixed --components 2 --iterations 1', 'ab', { version: 1 }],
  ])('by %s', (args, bad, result) => {
    const { status, stdout, stderr } = run(args.split(' '));
    const named = [...stderr.matchAll(/^speaker-change: mixed.(.)-/gm)].map(([, letter]) => letter);
    expect([status, named.sort().join(''), JSON.parse(stdout)]).toMatchObject([1, bad, result]);
  });
});

it('labels a transcript in the format that the name of the output asks for', () => {
  scratch.write('one.srt', '1\n00:00:01,000 --> 00:00:04,000\nHello\n');
  run(['label', 'talk.wav', 'one.srt', '-m', 'bic', '--out', 'one.txt']);
  expect(readFileSync(scratch.path('one.txt'), 'utf8')).toBe('[00:00:01.000] S1: Hello\n');
});

describe('text encodings', () => {
  const srt = '1\n00:00:01,000 --> 00:00:04,000\nCafé’s open\n';
  const label = (name: string, bytes: Buffer, ...args: string[]) =>
    run(['label', 'talk.wav', scratch.write(name, bytes), '-m', 'bic', ...args]);
  const legacy = (text: string) => Buffer.from(text.replace('’', '\x92'), 'latin1');

  it('a byte order mark tells UTF-16', () => {
    const bytes = Buffer.from(`\uFEFF${srt}`, 'utf16le');
    expect(label('le.srt', bytes).stdout).toContain('S1: Café’s open');
    expect(label('be.srt', bytes.swap16()).stdout).toContain('S1: Café’s open');
  });

  it('a legacy code page must be named', () => {
    expect(label('old.srt', legacy(srt))).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/not UTF-8.*--encoding/),
    });
    expect(label('old.srt', legacy(srt), '--encoding', 'cp1252').stdout).toContain('S1: Café’s open');
    expect(label('old.srt', legacy(srt), '--encoding', 'klingon').stderr).toContain('no text encoding "klingon"');
  });

  it('bad bytes refuse nothing where they are not used', () => {
    expect(label('bad.json', legacy('{"note":"é","segments":[{"start":1,"end":2,"text":"Hi"}]}')).status).toBe(0);
    scratch.write('comment.rttm', legacy(`;; é\n${formatRttm(turns)}`));
    expect(json('evaluate', 'comment.rttm', 'comment.rttm').mean.der).toBe(0);
  });
});

it('keeps the result before damage, and labels no word after it', () => {
  const floats = Buffer.from(samples.slice().fill(NaN, 9 * sampleRate).buffer);
  scratch.write('broken.wav', riff([formatChunk({ tag: 3, bits: 32 }), chunk('data', floats)]));
  const { status, stdout, stderr } = run(['broken.wav', '-m', 'bic', '-f', 'json']);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/at 9\.0 s.*only the first [89]\.\d s/)]);
  expect(JSON.parse(stdout).segments.at(-1).end).toBeGreaterThan(7);
  scratch.write('both.srt', '00:00:01,000 --> 00:00:04,000\nEarly\n\n00:00:12,000 --> 00:00:14,000\nLate\n');
  expect(run(['label', 'broken.wav', 'both.srt', '-m', 'bic']).stdout).toMatch(/\nS1: Early\n[^]*\nLate\n/);
});

it('calibrates to a sensitivity that then scores what it promised', () => {
  const { sensitivity, rates } = json('calibrate', 'truth/radio', '-m', 'weighted');
  expect(json('evaluate', 'truth/radio', '-m', 'weighted', '-s', `${sensitivity}`).mean.f1).toBe(rates.f1);
  expect(rates.f1).toBeGreaterThan(0.5);
});

it('trains background models that the ubm method then uses', () => {
  expect(run(['train-ubm', 'talk.wav', '--components', '4', '--iterations', '2', '-o', 'ubm.json']).status).toBe(0);
  const backgroundModels = loadBackgroundModels(readFileSync(scratch.path('ubm.json'), 'utf8'));
  const expected = detectSpeakerChanges(samples, { sampleRate, method: ubm({ backgroundModels }) });
  expect(json('talk.wav', '-m', 'ubm', '--models', 'ubm.json')).toEqual(expected);
});

it('enrolls voices, and labels a transcript with their names', () => {
  run(['enroll', SAMPLE, '--name', 'Ada', '--start', '31.3', '-o', 'ada.json']);
  run(['enroll', SAMPLE, '--name', 'Alan', '--start', '22', '--end', '26.5', '-o', 'alan.json']);
  scratch.write(
    'talk.srt',
    '1\r\n00:00:01,000 --> 00:00:04,000\r\nHello\r\n\r\n2\r\n00:00:07,000 --> 00:00:11,000\r\nThanks\r\n',
  );
  const voices = ['--voice', 'ada.json', '--voice', 'alan.json'];
  expect(run(['label', 'talk.wav', 'talk.srt', ...voices, '--out', 'talk.vtt']).status).toBe(0);
  expect(readFileSync(scratch.path('talk.vtt'), 'utf8')).toMatch(/<v Ada>Hello.*<v Alan>Thanks/s);
  expect(run(['label', 'talk.wav', 'talk.srt', '--out', '.']).stderr).toContain('would overwrite the input talk.srt');
});
