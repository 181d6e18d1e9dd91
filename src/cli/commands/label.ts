import {
  formatTranscript,
  OUTPUT_EXTENSIONS,
  type OutputFormat,
  parseTranscript,
  type TranscriptFormat,
} from '../../formats/by-name.js';
import { labelTranscript } from '../../formats/labelling.js';
import { MAX_TEXT_LENGTH } from '../../formats/reading.js';
import { extension, stem } from '../../node/folders.js';
import { readTextFile } from '../../node/text-file.js';
import { analyseFiles } from '../batch.js';
import { about, UsageError, warn } from '../messages.js';
import { methodFiles, type MethodFlags, toRecipe } from '../method.js';
import type { AudioFlags } from '../options.js';
import { openOutput, type OutputFlags } from '../output.js';

interface LabelFlags extends MethodFlags, AudioFlags, OutputFlags {
  format?: TranscriptFormat | 'text';
}

const READABLE = ['srt', 'vtt', 'json'] as const;

function formatOf<Format extends OutputFormat>(path: string, formats: readonly Format[]): Format | undefined {
  return formats.find((format) => OUTPUT_EXTENSIONS[format] === extension(path));
}

/** Gives each cue or word of a transcript its speaker. */
export async function label(audio: string, transcript: string, flags: LabelFlags): Promise<void> {
  const given = formatOf(transcript, READABLE);
  if (!given) throw new UsageError(`the transcript comes second, and ends in .srt, .vtt or .json; got ${transcript}`);
  const format = flags.format ?? formatOf(flags.out ?? '', [...READABLE, 'text']) ?? given;
  const recipe = await toRecipe(flags, Infinity);
  const cues = await about(transcript, async () =>
    parseTranscript(await readTextFile(transcript, MAX_TEXT_LENGTH), given),
  );
  if (cues.length === 0) warn(transcript, 'it holds no text');
  const name = `${stem(transcript)}.${OUTPUT_EXTENSIONS[format]}`;
  const write = await openOutput(flags, name, { inputs: [audio, transcript, ...methodFiles(flags)] });
  for await (const { detection, context } of analyseFiles([audio], {
    recipe,
    channel: flags.channel,
    track: flags.track,
  })) {
    if (cues.some(({ start }) => start > context.duration)) {
      warn(
        transcript,
        `it goes on after the audio ends at ${context.duration.toFixed(1)} s; do the two belong together?`,
      );
    }
    await write(formatTranscript(labelTranscript(cues, detection.segments), format));
  }
}
