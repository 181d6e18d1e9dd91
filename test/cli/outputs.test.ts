import { execFileSync } from 'node:child_process';
import { chmodSync, closeSync, mkdirSync, openSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ffmpeg, hasFfmpeg, read, SAMPLE, scratchFolder, wav } from '../node/audio-files.js';
import { buildCommand } from './command.js';

const scratch = scratchFolder();
const command = buildCommand(scratch.folder);
const run = (line: string, options = {}) => command.run(line.split(' '), options);
const text = (name: string) => readFileSync(scratch.path(name), 'utf8');
const audio = wav([(await read(SAMPLE)).samples.subarray(0, 96_000)]);
const folderWith = (folder: string, ...names: string[]) => {
  mkdirSync(scratch.path(folder));
  for (const name of names) scratch.write(`${folder}/${name}`, audio);
};
scratch.write('talk.wav', audio);
scratch.write('talk.srt', '1\n00:00:01,000 --> 00:00:04,000\nHello\n');

describe('a file that exists', () => {
  it.each([
    ['talk.wav -m bic -f rttm -o .', 'talk.rttm'],
    ['talk.wav -m bic -f audacity -o .', 'talk.txt'],
    ['- -m bic -f vtt -o .', 'stdin.vtt'],
    ['label talk.wav talk.srt -m bic -o mine.srt', 'mine.srt'],
    ['enroll talk.wav -o .', 'talk.voice.json'],
    ['train-ubm talk.wav --components 2 --iterations 1 -o models.json', 'models.json'],
  ])('is kept by "%s", and replaced with --overwrite', (line, name) => {
    scratch.write(name, 'mine');
    const { status, stderr } = run(line, { input: audio });
    expect([status, text(name)]).toEqual([1, 'mine']);
    expect(stderr).toMatch(new RegExp(`${name}.*already exists.*--overwrite`));
    expect(run(`${line} --overwrite`, { input: audio }).status).toBe(0);
    expect(text(name)).not.toBe('mine');
  });

  it('is kept if it is read-only, empty or behind a link, and the other recordings are finished', () => {
    folderWith('set', 'a.wav', 'b.wav', 'c.wav', 'd.wav');
    chmodSync(scratch.write('set/a.rttm', 'mine'), 0o444);
    scratch.write('set/b.rttm', '');
    symlinkSync(scratch.write('elsewhere.rttm', 'linked'), scratch.path('set/c.rttm'));
    expect(run('set -m bic -f rttm -o set -j 1').status).toBe(1);
    expect([...'abcd'].map((name) => text(`set/${name}.rttm`).slice(0, 7))).toEqual(['mine', '', 'linked', 'SPEAKER']);
    expect(readdirSync(scratch.path('set'))).toHaveLength(8);
  });

  it('is no obstacle if it holds the same result', () => {
    run('talk.wav -m bic -o again');
    expect(run('talk.wav -m bic -o again')).toMatchObject({ status: 0, stderr: '' });
  });

  it('is never replaced if it is an input', () => {
    expect(run('label talk.wav talk.srt -o talk.srt --overwrite').status).toBe(2);
  });
});

describe.skipIf(process.platform !== 'linux')('things that are not files', () => {
  const makePipe = (name: string) => execFileSync('mkfifo', [scratch.path(name)]);

  it.each(['/proc/x', '/proc/x/y', 'talk.wav', 'talk.wav/x'])('the output folder %s is refused', (folder) => {
    expect(run(`talk.wav -o ${folder}`)).toMatchObject({ status: 1, stderr: expect.stringMatching(/cannot write to/) });
  });

  it('a pipe in a folder is named, and the recordings are finished', () => {
    folderWith('pipes', 'b.wav');
    for (const name of ['a.wav', 'b.rttm']) makePipe(`pipes/${name}`);
    const { status, stdout, stderr } = run('pipes -m bic');
    expect([status, stdout]).toEqual([1, expect.stringContaining('b.wav')]);
    expect(stderr).toContain('a.wav: it is a pipe');
    expect(run('evaluate pipes').stderr).toContain('b.rttm: it is a pipe');
    expect(run('pipes/b.wav -m bic -f rttm -o pipes --overwrite').stderr).toContain('not a file');
  });

  it('a device, or standard output by its name, takes a result', () => {
    const stdout = openSync(scratch.path('redirected'), 'w');
    run('label talk.wav talk.srt -m bic -o /dev/stdout', { stdio: ['ignore', stdout, 'pipe'] });
    closeSync(stdout);
    expect(text('redirected')).toContain('S1: Hello');
    expect(run('label talk.wav talk.srt -m bic -o /dev/null').status).toBe(0);
  });
});

it.skipIf(!hasFfmpeg)('a folder stands for its videos too, and what is left out is named', () => {
  folderWith('videos', 'call.0412');
  const names = ['flv', 'mpg', 'mts', 'ts', 'wmv'].map((extension) => `videos/clip.${extension}`);
  for (const name of names) ffmpeg('-i', SAMPLE, '-t', '1', '-ar', '44100', scratch.path(name));
  scratch.write('videos/script.ts', 'export {};\n');
  const { status, stdout, stderr } = run('videos -m bic -f json -j 1');
  expect([status, JSON.parse(stdout).map(({ file }: { file: string }) => file)]).toEqual([0, names]);
  expect(stderr).toMatch(/^[^\n]*left out.*: videos.call\.0412;[^\n]*\n$/);
});
