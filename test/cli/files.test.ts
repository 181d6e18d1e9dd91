import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { detectSpeakerChanges, formatDetection, neural, parseRttm, ubm } from '../../src/index.js';
import { chunk, formatChunk, read, riff, SAMPLE, scratchFolder, wav } from '../node/audio-files.js';
import { buildCommand } from './command.js';

const scratch = scratchFolder();
const { run, main } = buildCommand(scratch.folder);
const { samples: whole, sampleRate } = await read(SAMPLE);
const samples = whole.subarray(0, 12 * sampleRate);
const detection = detectSpeakerChanges(samples, { sampleRate, method: neural({ latency: Infinity }) });
const text = (name: string) => readFileSync(scratch.path(name), 'utf8');

mkdirSync(scratch.path('calls/older'), { recursive: true });
for (const name of ['a b.wav', 'calls/one.wav', 'calls/older/two.WAV', 'calls/.hidden.wav', 'one.wav']) {
  scratch.write(name, wav([samples]));
}
scratch.write('calls/notes.md', 'not audio');
scratch.write('bad.wav', 'RIFF\0\0\0\0WAVEfmt ');

describe('one file', () => {
  it('prints what detectSpeakerChanges returns, in the file mode by default', () => {
    const { status, stdout, stderr } = run([SAMPLE, '--format', 'json']);
    expect([status, stderr]).toEqual([0, '']);
    expect(JSON.parse(stdout)).toEqual(detectSpeakerChanges(whole, { sampleRate }));
    expect(JSON.parse(stdout).changes.length).toBeGreaterThan(3);
  });

  it.each([
    [['--latency', '1', '--speakers', '2', '-s', '0.7'], neural({ latency: 1, speakers: 2, sensitivity: 0.7 })],
    [['--method', 'ubm', '--preset', 'paper'], ubm({ preset: 'paper' })],
  ])('hands %j to the method', (args, method) => {
    const { stdout } = run(['one.wav', '-f', 'json', ...args]);
    expect(JSON.parse(stdout)).toEqual(detectSpeakerChanges(samples, { sampleRate, method }));
  });

  it('reads the chosen channel', () => {
    scratch.write('stereo.wav', wav([new Float32Array(samples.length), samples]));
    expect(JSON.parse(run(['stereo.wav', '-f', 'json', '--channel', '2']).stdout)).toEqual(detection);
    expect(run(['stereo.wav', '--channel', '1']).stdout).toBe('No speech found.\n');
  });

  it("writes under the format's extension, with what the format needs", () => {
    expect(run(['a b.wav', '-f', 'TextGrid', '--out', 'new/folder'])).toMatchObject({ status: 0, stdout: '' });
    expect(text('new/folder/a b.TextGrid')).toBe(formatDetection(detection, 'textgrid', { duration: 12 }));
    scratch.write('truth.txt', '0\t5\tAda\n5\t12\tGrace\n');
    expect(run(['one.wav', '-f', 'svg', '--reference', 'truth.txt']).stdout).not.toBe(
      run(['one.wav', '-f', 'svg']).stdout,
    );
  });
});

describe('many files', () => {
  it('names the bad ones, finishes the others, and exits with 1', () => {
    const { status, stderr } = run(['bad.wav', 'calls', 'missing.wav', '-f', 'rttm', '-o', 'out', '--jobs', '2']);
    expect(stderr).toBe(
      'speaker-change: bad.wav: the WAV file ends before its samples begin\n' +
        'speaker-change: missing.wav: no such file or directory\n',
    );
    expect(status).toBe(1);
    expect(readdirSync(scratch.path('out'))).toEqual(['one.rttm', 'two.rttm']);
    expect(parseRttm(text('out/two.rttm'))).toHaveLength(detection.segments.length);
  });

  it('prints in the order given, on any number of threads', () => {
    const files = [SAMPLE, 'a b.wav', 'one.wav'];
    const [serial, parallel] = ['1', '3'].map((jobs) => run([...files, '-f', 'json', '-j', jobs]).stdout);
    expect(parallel).toBe(serial);
    expect(JSON.parse(serial).map(({ file }: { file: string }) => file)).toEqual(files);
    expect(JSON.parse(serial)[2]).toEqual({ file: 'one.wav', ...detection });
  });

  it('prints a list for a folder, even of one recording', () => {
    expect(JSON.parse(run(['calls/older', '-f', 'json']).stdout)).toHaveLength(1);
  });

  it('refuses, before any work, two inputs that would share an output', () => {
    const { status, stderr } = run(['one.wav', 'calls', '--out', 'shared']);
    expect([status, existsSync(scratch.path('shared'))]).toEqual([2, false]);
    expect(stderr).toMatch(/one\.wav and calls.one\.wav would share one output/);
  });

  it('never overwrites an input, even through a link', () => {
    scratch.write('calls/odd.txt', wav([samples]));
    symlinkSync(scratch.path('calls'), scratch.path('link'), 'junction');
    const { status, stderr } = run(['calls/odd.txt', '--out', 'link']);
    expect([status, stderr]).toEqual([2, expect.stringContaining('would overwrite the input')]);
  });
});

it.each([
  ['--method bic --latency 1', /--latency does not apply to the bic method/],
  ['--preset paper', /--preset does not apply to the neural method/],
  ['--method ubm --preset news', /preset must be one of paper/],
  ['--sensitivity 0,7', /number from 0 to 1/],
  ['--format pdf', /Allowed choices/],
  ['--raw s16le', /--raw needs --rate/],
  ['calls --format svg', /add --out/],
])('refuses %s in one line, and exits with 2', (args, message) => {
  const { status, stdout, stderr } = run(['a b.wav', ...args.split(' ')]);
  expect([status, stdout, stderr.trim().includes('\n')]).toEqual([2, '', false]);
  expect(stderr).toMatch(message);
});

describe.skipIf(process.platform !== 'linux')('under limits of the system', () => {
  const limited = (limit: string, args: string[]) =>
    spawnSync('bash', ['-c', `ulimit ${limit}; exec "$@"`, '-', process.execPath, main, ...args], {
      cwd: scratch.folder,
      encoding: 'utf8',
    });
  /** 200 MB of memory and 5 s of CPU time. Node's own reserve for compiled code counts too, so it is added. */
  const caps = () => {
    const status = execFileSync(process.execPath, ['-p', "fs.readFileSync('/proc/self/status', 'utf8')"]);
    return `-d ${Number(/VmData:\s+(\d+)/.exec(String(status))[1]) + 200_000} -t 5`;
  };
  const huge = (name: string) => (truncateSync(scratch.write(name, ''), 2 ** 32), name);
  const header = (name: string, ...chunks: Buffer[]) => (scratch.write(name, riff(chunks)), name);
  const claim = (id: string) => chunk(id, Buffer.alloc(64), { size: 0x7000_0000 });

  it.each([
    ['a model file', () => ['one.wav', '-m', 'ubm', '--models', huge('models.json')], /larger than the limit/],
    ['a profile', () => ['one.wav', '--voice', huge('voice.json')], /larger than the limit/],
    ['a profile that never ends', () => ['one.wav', '--voice', '/dev/zero'], /larger than the limit/],
    ['a label file', () => ['evaluate', 'one.wav', huge('labels.rttm')], /larger than the limit/],
    ['a transcript', () => ['label', 'one.wav', huge('talk.srt')], /larger than the limit/],
    ['a sample rate', () => [header('fast.wav', formatChunk({ rate: 2e9 }), claim('data'))], /8000 to 192000 Hz/],
    ['a channel count', () => [header('wide.wav', formatChunk({ channels: 9999 }), claim('data'))], /1024 channels/],
    ['a chunk size', () => [header('claim.wav', claim('fmt '))], /claim\.wav/],
  ])('refuses %s past the limit', (_, args, message) => {
    expect(limited(caps(), args())).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });

  it('allocates nothing for the length that a header claims', () => {
    const result = limited(caps(), [header('short.wav', formatChunk(), claim('data'))]);
    expect(result).toMatchObject({ status: 0, stderr: expect.stringContaining('cut short') });
  });

  it('leaves the old output whole when the new one cannot be written', () => {
    mkdirSync(scratch.path('full'));
    scratch.write('full/one.svg', 'old');
    const { status, stderr } = limited('-f 1', ['one.wav', '-f', 'svg', '-o', 'full', '--overwrite']);
    expect([status, stderr]).toEqual([1, expect.stringContaining('cannot write full/one.svg')]);
    expect([readdirSync(scratch.path('full')), text('full/one.svg')]).toEqual([['one.svg'], 'old']);
  });
});
