import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatDetection, type Segment } from 'speaker-change';
import { COMMAND, FORMATS, measureNode, MP3, OPUS, scratch, WAV, withChannelsApart, writeAudio } from '../processes.js';
import { duration, printTable, target } from '../report.js';
import type { Setup } from '../setup.js';
import { loadSpeech, type Speech } from '../speech.js';

const METHODS = ['neural', 'ubm', 'weighted', 'bic'];
const WORD_SECONDS = 0.4;
const WORDS_PER_CUE = 8;

function compareMethods(speech: Speech, seconds: number): void {
  const rows = FORMATS.map((format) => {
    const file = writeAudio(speech.take(seconds), format);
    return [format.name, ...METHODS.map((method) => seconds / measureNode([COMMAND, file, '--method', method]).cpu)];
  });
  const title = `The command on ${duration(seconds)}, with start-up and decoding`;
  printTable(title, ['format', ...METHODS.map((method) => `\`${method}\``)], rows);
}

/** The peer is given decoded samples, and neither starts nor loads its models on the clock. */
function compareWithPeer(speech: Speech, { short, long, hour, sherpa }: Setup): void {
  const [peerShort, peer] = sherpa.map((speed) => speed ?? NaN);
  const rows = [MP3, OPUS, ...[MP3, OPUS].map(withChannelsApart)].map((format) => {
    const onShort = short / measureNode([COMMAND, writeAudio(speech.take(short), format)]).cpu / peerShort;
    const file = writeAudio(speech.take(long), format, hour / long);
    const [one, all] = [['--jobs', '1'], []].map((options) => measureNode([COMMAND, file, ...options]));
    const [oneThread, byCpu, byClock] = [one.cpu, all.cpu, all.wall].map((seconds) => hour / seconds / peer);
    const name = `the command on ${duration(hour)} (${format.name}), against sherpa-onnx`;
    if (FORMATS.includes(format)) target({ name, value: byCpu, unit: '×', must: 15, aim: 25 });
    return [format.name, onShort, oneThread, byCpu, byClock];
  });
  const onHour = [', `--jobs 1`', '', ', by the clock'].map((how) => duration(hour) + how);
  printTable('The command, × sherpa-onnx', ['format', duration(short), ...onHour], rows);
}

function writeText(name: string, text: string): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** The command lines that use each feature on a stereo WAV file of this length. */
function featureRuns(speech: Speech, seconds: number, loop: number): Record<string, string[]> {
  const audio = writeAudio(speech.take(Math.min(seconds, loop)), withChannelsApart(WAV), Math.ceil(seconds / loop));
  const words = Array.from({ length: Math.floor(seconds / WORD_SECONDS) }, (_, index) => {
    return { word: ` word${index}`, start: index * WORD_SECONDS, end: (index + 1) * WORD_SECONDS };
  });
  const cues = Array.from({ length: Math.ceil(words.length / WORDS_PER_CUE) }, (_, index) => {
    const own = words.slice(index * WORDS_PER_CUE, (index + 1) * WORDS_PER_CUE);
    const text = own.map(({ word }) => word).join('');
    return { start: own[0].start, end: own[own.length - 1].end, text, words: own };
  });
  const segments = cues.map(({ start, end }, index): Segment => ({ start, end, speaker: `S${1 + (index % 3)}` }));
  const [labels, subtitles] = (['rttm', 'srt'] as const).map((format) =>
    writeText(`turns.${format}`, formatDetection({ changes: [], segments }, format, { recording: 'turns' })),
  );
  return {
    'no option': [audio],
    '`--format summary`': [audio, '--format', 'summary'],
    '`--format svg`': [audio, '--format', 'svg'],
    '`--by-channel`': [audio, '--by-channel'],
    '`label`, subtitles': ['label', audio, subtitles],
    '`label`, Whisper’s words': ['label', audio, writeText('words.json', JSON.stringify({ segments: cues }))],
    '`evaluate`, a recording': ['evaluate', audio, labels],
    '`evaluate`, earlier results': ['evaluate', labels, labels],
  };
}

function compareFeatures(speech: Speech, { short, long, hour }: Setup): void {
  const [onShort, onHour] = [short, hour].map((seconds) =>
    Object.entries(featureRuns(speech, seconds, long)).map(([name, args]) => ({
      name,
      ...measureNode([COMMAND, ...args]),
    })),
  );
  const rows = onHour.map(({ name, cpu, wall }, index) => [name, onShort[index].cpu, cpu, wall]);
  const headings = ['', `CPU on ${duration(short)}, s`, `CPU on ${duration(hour)}, s`, 'by the clock, s'];
  printTable('The command’s features, on 16 kHz stereo WAV', headings, rows);
}

export default async function command(setup: Setup): Promise<void> {
  const speech = await loadSpeech();
  for (const seconds of [setup.short, setup.long]) compareMethods(speech, seconds);
  compareWithPeer(speech, setup);
  compareFeatures(speech, setup);
}
