// Makes conversation.flac and its labels. The speech is synthetic: three of flite's voices. Needs flite and ffmpeg.
// Run: npx tsx examples/sample/make-sample.ts
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SAMPLE_RATE = 16_000;
const PAUSE = Buffer.alloc(2 * 0.35 * SAMPLE_RATE);
const TRIM_START = 'silenceremove=start_periods=1:start_threshold=-45dB';

const TURNS: [voice: string, text: string][] = [
  ['slt', 'Good morning, and welcome to the harbour report. Today we ask why the ferry keeps running late.'],
  ['rms', 'Thank you for having me. The short answer is sand. The channel has grown shallow since the winter storms.'],
  ['slt', 'So the boat has to wait for the tide before it can leave the island?'],
  ['awb', 'That is right. I have been her captain for twelve years, and I have never seen the water so low.'],
  ['rms', 'We have hired a dredger, and the work should be finished by the end of April.'],
  ['awb', 'I will believe that when I see it. Last year they promised us the very same thing.'],
  ['slt', 'We shall come back in the spring to find out. My thanks to both of you.'],
];

/** One turn as 16-bit samples, without silence at either end, so that its label is exact. */
function speak(voice: string, text: string, folder: string): Buffer {
  const wav = join(folder, 'turn.wav');
  execFileSync('flite', ['-voice', voice, '-t', text, '-o', wav]);
  const trim = `${TRIM_START},areverse,${TRIM_START},areverse`;
  return execFileSync('ffmpeg', ['-v', 'error', '-i', wav, '-af', trim, '-ar', `${SAMPLE_RATE}`, '-f', 's16le', '-']);
}

const folder = mkdtempSync(join(tmpdir(), 'sample-'));
const parts: Buffer[] = [PAUSE];
let labels = '';
for (const [voice, text] of TURNS) {
  const speech = speak(voice, text, folder);
  const [start, duration] = [Buffer.concat(parts), speech].map(({ length }) => (length / 2 / SAMPLE_RATE).toFixed(3));
  labels += `SPEAKER conversation 1 ${start} ${duration} <NA> <NA> ${voice} <NA> <NA>\n`;
  parts.push(speech, PAUSE);
}
rmSync(folder, { recursive: true });

const flac = fileURLToPath(new URL('conversation.flac', import.meta.url));
const raw = ['-f', 's16le', '-ar', `${SAMPLE_RATE}`, '-i', '-'];
execFileSync('ffmpeg', ['-v', 'error', '-y', ...raw, '-bitexact', flac], { input: Buffer.concat(parts) });
writeFileSync(new URL('conversation.rttm', import.meta.url), labels);
