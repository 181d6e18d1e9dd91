import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseNames } from '../../src/cli/names.js';
import { voiceFileNames } from '../../src/cli/voice-files.js';
import { detectByChannel, type Detection, formatDetection, renameSpeakers } from '../../src/index.js';
import { readChannels } from '../../src/node/index.js';
import { call, sampleRate, samples, withLeak } from '../channels/call.js';
import { SAMPLE, scratchFolder, wav } from '../node/audio-files.js';
import { buildCommand } from './command.js';

const { folder, path, write } = scratchFolder();
const { run } = buildCommand(folder);
const stereo = wav(withLeak(call, 20));
const byChannel = detectByChannel((await readChannels(write('call.wav', stereo))).channels, { sampleRate });
const [opening, rest] = [samples.subarray(0, 22 * sampleRate), samples.subarray(22 * sampleRate)].map((part) =>
  wav([part]),
);
write('opening.wav', opening);

const detect = (...args: string[]): Detection => JSON.parse(run([...args, '-f', 'json']).stdout);
const labels = ({ segments }: Detection) => [...new Set(segments.map(({ speaker }) => speaker))];
const sortedLines = (text: string) => text.split('\n').sort();

describe('--by-channel', () => {
  it('gives what the function gives, at any latency', () => {
    expect(byChannel.overlaps).not.toEqual([]);
    expect([detect('call.wav', '--by-channel'), detect('call.wav', '--by-channel', '--latency', '1')]).toEqual([
      byChannel,
      byChannel,
    ]);
  });

  it('prints overlaps live, as events and in RTTM', () => {
    const live = (format: string) => run(['-', '--by-channel', '-f', format], { input: stereo }).stdout;
    expect(live('text')).toMatch(/^00:00:07\.\d+ {2}overlap {2}S2 until /m);
    expect(live('json')).toContain(`${JSON.stringify({ type: 'overlap', ...byChannel.overlaps[0] })}\n`);
    expect(sortedLines(live('rttm'))).toEqual(sortedLines(formatDetection(byChannel, 'rttm', { recording: 'stdin' })));
  });

  it('prints one summary of several recordings, from worker threads', () => {
    write('=b.wav', stereo);
    const { stdout } = run([
      'call.wav',
      '=b.wav',
      '--by-channel',
      '--names',
      'Agent,Customer',
      '-f',
      'summary',
      '-j',
      '2',
    ]);
    expect(stdout.split('\n').map((line) => line.split(',', 2).join())).toEqual([
      'recording,speaker',
      'call,Agent',
      'call,Customer',
      "'=b,Agent",
      "'=b,Customer",
      '',
    ]);
  });

  it('labels a transcript, and is scored', () => {
    write('call.srt', '1\n00:00:01,000 --> 00:00:03,000\nHello.\n\n2\n00:00:13,000 --> 00:00:15,000\nHi.\n');
    write('call.rttm', formatDetection(byChannel, 'rttm', { recording: 'call' }));
    expect(run(['label', 'call.wav', 'call.srt', '--by-channel', '--names', 'Ada,Bo', '-f', 'vtt']).stdout).toMatch(
      /<v Ada>Hello[^]*<v Bo>Hi/,
    );
    expect(JSON.parse(run(['evaluate', 'call.wav', '--by-channel', '-f', 'json']).stdout).mean.der).toBeCloseTo(0);
  });

  it('refuses mono, and warns of one mix in both channels', () => {
    expect(run(['opening.wav', '--by-channel'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('the audio has 1'),
    });
    expect(run([write('twice.wav', wav([call[0], call[0]])), '--by-channel'])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('only channel 1 has speech'),
    });
  });
});

describe('--names', () => {
  it('takes names in order or by label, with escapes', () => {
    expect(Object.fromEntries(parseNames('Doe\\, J, a\\=b ,Ada=Bo', parseNames('First')))).toEqual({
      S1: 'First',
      S2: 'Doe, J',
      S3: 'a=b',
      Ada: 'Bo',
    });
  });

  it('makes one speaker of labels that get one name, on files and live', () => {
    const args = ['--by-channel', '--names', 'Ada,Ada'];
    expect(detect('call.wav', ...args)).toEqual(renameSpeakers(byChannel, { S1: 'Ada', S2: 'Ada' }));
    const live = run(['-', ...args], { input: stereo }).stdout;
    expect(new Set(live.match(/[a-z]+ +\w+/g)?.filter((text) => !text.startsWith('until')))).toEqual(
      new Set(['start    Ada', 'segment  Ada']),
    );
  });

  it('warns of a label that nobody has', () => {
    expect(run(['call.wav', '--by-channel', '--names', 'S9=Ada']).stderr).toContain('renames S9, but no speaker');
  });
});

describe('--save-voices', () => {
  it('saves profiles that --voice takes back as a folder, with a match score', () => {
    expect(run(['opening.wav', '--names', '../Ada', '--save-voices', 'kept']).status).toBe(0);
    expect(readdirSync(path('kept'))).toEqual(expect.arrayContaining(['Ada.voice.json', 'S2.voice.json']));
    expect(run([SAMPLE, '--voice', 'kept']).stdout).toMatch(/ \.\.\/Ada \(match [01]\.\d\d\)\n/);
    expect(labels(detect(SAMPLE, '--voice', 'kept/Ada.voice.json', '--name-threshold', '1'))).not.toContain('../Ada');
  });

  it('saves one profile for a name, reads it once, and warns if there is none', () => {
    run([SAMPLE, '--speakers', '3', '--names', 'Ada,Bo,Ada', '--save-voices', 'merged']);
    expect(readdirSync(path('merged'))).toEqual(['Ada.voice.json', 'Bo.voice.json']);
    expect(labels(detect(SAMPLE, '--voice', 'merged', '--voice', 'merged/Bo.voice.json'))).toContain('Bo');
    const silence = wav([new Float32Array(sampleRate)]);
    expect(run(['-', '--save-voices', 'none'], { input: silence }).stderr).toContain('no voice was heard');
  });

  it('resumes a live stream with --start-time', () => {
    run(['-', '--names', 'Ada,Bo', '--save-voices', 'live'], { input: opening });
    const { stdout } = run(['-', '--voice', 'live', '--start-time', '22', '-f', 'audacity'], { input: rest });
    expect(stdout).toMatch(/^22\.\d+\t[\d.]+\tBo\n[^]*\tAda\n$/);
  });

  it('replaces other voices only with --overwrite, and refuses a stream before hearing it', () => {
    const save = (...args: string[]) => run([...args, '--save-voices', 'twice'], { input: rest });
    const saved = () => readFileSync(path('twice/S1.voice.json'), 'utf8');
    save('opening.wav');
    const first = saved();
    expect([save('opening.wav').status, save(SAMPLE).status, saved()]).toEqual([0, 1, first]);
    expect(save('-')).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('already holds voices') });
    expect([save('-', '--overwrite').status, saved() === first]).toEqual([0, false]);
  });

  it('gives any names safe files that differ', async () => {
    expect(voiceFileNames(['Ada', 'ada', 'NUL', '..', 'Zoë 山田'])).toEqual(
      ['Ada', 'ada-2', 'NUL_', 'voice', 'Zoë-山田'].map((stem) => `${stem}.voice.json`),
    );
    await fc.assert(
      fc.property(fc.array(fc.string({ unit: 'binary', maxLength: 200, size: 'max' })), (names) => {
        const files = voiceFileNames([...names, ...names]);
        expect(new Set(files.map((file) => file.toLowerCase())).size).toBe(2 * names.length);
        expect(
          files.filter((file) => /^[.-]|[/\\:*?"<>|\s\p{Cc}]/u.test(file) || Buffer.byteLength(file) > 255),
        ).toEqual([]);
      }),
    );
  });
});

it('keeps the number of speakers within --min-speakers and --max-speakers', () => {
  expect(labels(detect(SAMPLE, '--max-speakers', '2')).length).toBeLessThanOrEqual(2);
  expect(labels(detect(SAMPLE, '--min-speakers', '4')).length).toBeGreaterThanOrEqual(4);
});

it.each([
  ['--by-channel --speakers 2', '--speakers does not apply with --by-channel'],
  ['--by-channel --channel 1', '--channel does not apply with --by-channel'],
  ['--by-channel -m bic', '--by-channel does not apply to the bic method'],
  ['--save-voices v -m bic', '--save-voices does not apply to the bic method'],
  ['opening.wav --save-voices v', 'one recording at a time'],
  ['--speakers 2 --max-speakers 3', 'give either --speakers'],
  ['--min-speakers 3 --max-speakers 2', '--min-speakers exceeds'],
  ['--name-threshold 0.7', 'needs --voice'],
  ['--start-time 5 -f svg', 'does not apply to --format svg'],
  ['--names a,,b', 'must be like Ada,Grace'],
  ['--names Ada,S1=Bo', 'names S1 twice'],
])('refuses %s', (args, message) => {
  expect(run(['call.wav', ...args.split(' ')])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
