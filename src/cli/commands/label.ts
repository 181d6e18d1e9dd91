import { OUTPUT_EXTENSIONS, type OutputFormat } from '../../formats/by-name.js';
import { MAX_TEXT_LENGTH, MAX_TIME } from '../../formats/reading.js';
import { extension, stem } from '../../node/folders.js';
import { parseTextFile, type TextOptions } from '../../node/text-file.js';
import { readTranscript, type Transcript, type TranscriptFormat } from '../../transcripts/transcript.js';
import { analyseFiles } from '../batch.js';
import { about, UsageError, warn } from '../messages.js';
import { methodFiles, type MethodFlags, toRecipe } from '../method.js';
import type { AudioFlags } from '../options.js';
import { openOutput, type OutputFlags } from '../output.js';

interface LabelFlags extends MethodFlags, AudioFlags, OutputFlags, TextOptions {
  format?: TranscriptFormat | 'text';
  names?: ReadonlyMap<string, string>;
  jobs?: number;
}

const READABLE = ['srt', 'vtt', 'json'] as const;

function formatOf<Format extends OutputFormat>(path: string, formats: readonly Format[]): Format | undefined {
  return formats.find((format) => OUTPUT_EXTENSIONS[format] === extension(path).replace(/^jsonl$/, 'json'));
}

async function loadTranscript(path: string, format: TranscriptFormat, encoding?: string): Promise<Transcript> {
  const parse = (text: string): Transcript => readTranscript(text, format);
  // Subtitles are written back with their names and styles, so all but their notes must be right.
  const usedText = (found: Transcript): string[] =>
    format === 'json'
      ? found.cues.map(({ text }) => text)
      : found
          .label([])
          .replace(/^NOTE\s(?:.+\n)+/gm, '')
          .split('\n');
  const transcript = await about(path, () =>
    parseTextFile(path, { maxBytes: MAX_TEXT_LENGTH, encoding }, parse, usedText),
  );
  for (const warning of transcript.warnings) warn(path, warning);
  if (transcript.cues.length === 0) warn(path, 'it holds no text');
  return transcript;
}

/** Gives each cue or word of a transcript its speaker. */
export async function label(audio: string, path: string, flags: LabelFlags, worker: string): Promise<void> {
  const { channel, track, names, jobs } = flags;
  const given = formatOf(path, READABLE);
  if (!given) throw new UsageError(`the transcript comes second, and ends in .srt, .vtt or .json; got ${path}`);
  const format = flags.format ?? formatOf(flags.out ?? '', [...READABLE, 'text']) ?? given;
  const recipe = await toRecipe(flags, Infinity);
  const transcript = await loadTranscript(path, given, flags.encoding);
  const name = `${stem(path)}.${OUTPUT_EXTENSIONS[format]}`;
  const write = await openOutput(flags, name, { inputs: [audio, path, ...methodFiles(flags)] });
  const results = analyseFiles([audio], { recipe, channel, track, names }, { worker, jobs });
  for await (const { detection, context, damage } of results) {
    const { duration } = context;
    if (!damage && transcript.cues.some(({ start }) => start > duration)) {
      warn(path, `it goes on after the audio ends at ${duration.toFixed(1)} s; do the two belong together?`);
    }
    const unheard = damage ? [{ start: duration, end: MAX_TIME, speaker: '' }] : [];
    await write(transcript.label([...detection.segments, ...unheard], format));
  }
}
