import { join } from 'node:path';
import type { VoiceProfile } from '../../events.js';
import { formatDetection, OUTPUT_EXTENSIONS, type OutputFormat } from '../../formats/by-name.js';
import { SUMMARY_HEADER } from '../../formats/summary-csv.js';
import { toOneLine } from '../../formats/writing.js';
import { stem } from '../../node/folders.js';
import { readLabels } from '../../node/labelled.js';
import type { PcmFormat } from '../../signal/pcm.js';
import { analyseFiles } from '../batch.js';
import { findRecordings } from '../inputs.js';
import type { JobSettings } from '../job.js';
import { about, complain, print, UsageError } from '../messages.js';
import { methodFiles, type MethodFlags, toRecipe } from '../method.js';
import type { AudioFlags } from '../options.js';
import { type OutputFlags, prepareOutputs, writeOutput } from '../output.js';
import { prepareVoiceFolder, saveVoices } from '../voice-files.js';
import { analyseStandardInput, LIVE_FORMATS, printLive } from './live.js';

interface DetectFlags extends MethodFlags, AudioFlags, OutputFlags {
  format: OutputFormat;
  names?: ReadonlyMap<string, string>;
  startTime?: number;
  reference?: string;
  encoding?: string;
  jobs?: number;
  raw?: PcmFormat;
  rate?: number;
  channels?: number;
}

const STDIN_NAME = 'stdin';
/** Formats in which several recordings can follow one another on standard output. */
const JOINABLE: OutputFormat[] = ['text', 'json', 'rttm', 'summary'];

function checkUsage(files: readonly string[], flags: DetectFlags): void {
  const { format, out, reference, encoding, raw, rate, channels, startTime } = flags;
  const isMany = files.length > 1;
  if (isMany && files.includes('-')) throw new UsageError('- reads standard input, and cannot be mixed with files');
  if (raw && !rate) throw new UsageError('--raw needs --rate');
  if (!raw && (rate ?? channels)) throw new UsageError('--rate and --channels apply only with --raw');
  if (reference !== undefined && format !== 'svg') throw new UsageError('--reference applies only to --format svg');
  if (encoding !== undefined && reference === undefined) {
    throw new UsageError('--encoding applies to the text of --reference; for bare samples, use --raw');
  }
  if (isMany && reference !== undefined) throw new UsageError('--reference applies to one recording at a time');
  if (isMany && flags.saveVoices !== undefined)
    throw new UsageError('--save-voices applies to one recording at a time');
  if (flags.saveVoices === '') throw new UsageError('--save-voices needs the name of a folder');
  if (startTime && format === 'svg') throw new UsageError('--start-time does not apply to --format svg');
  if (out === '') throw new UsageError('--out needs the name of a folder');
  if (isMany && out === undefined && !JOINABLE.includes(format)) {
    throw new UsageError(`--format ${format} holds one recording; add --out FOLDER to write a file for each`);
  }
}

/** Refuses files whose results could not be told apart. */
function checkNamesDiffer(files: readonly string[], nameOf: (file: string) => string, what: string): void {
  const owners = new Map<string, string>();
  for (const file of files) {
    const other = owners.get(nameOf(file));
    if (other !== undefined) throw new UsageError(`${other} and ${file} would share one ${what}; run them separately`);
    owners.set(nameOf(file), file);
  }
}

/** Finds the changes in recordings, or in standard input. */
export async function detect(paths: string[], flags: DetectFlags, worker: string): Promise<void> {
  const { format, out, overwrite, channel, track, jobs, rate, channels, encoding, reference: referencePath } = flags;
  const files = await findRecordings(paths);
  checkUsage(files, flags);
  if (files.length === 0) return;
  const isLive = files[0] === '-';
  const names = isLive ? [STDIN_NAME] : files.map(stem);
  const recipe = await toRecipe(flags, isLive ? undefined : Infinity);
  const raw = flags.raw && rate ? { format: flags.raw, sampleRate: rate, channels } : undefined;
  const { startTime, saveVoices: voiceFolder } = flags;
  const settings: JobSettings = {
    recipe,
    channel,
    track,
    raw,
    startTime,
    names: flags.names,
    draws: format === 'svg',
    keepsVoices: voiceFolder !== undefined,
  };
  if (voiceFolder !== undefined) await prepareVoiceFolder(voiceFolder, isLive, overwrite);
  const keep = async (voices?: VoiceProfile[]): Promise<void> => {
    if (voices && voiceFolder !== undefined) await saveVoices(voiceFolder, voices, flags);
  };
  if (isLive && out === undefined && LIVE_FORMATS.includes(format))
    return keep(await printLive(settings, format, STDIN_NAME));

  const reference =
    referencePath === undefined
      ? undefined
      : await about(referencePath, () => readLabels(referencePath, names[0], { encoding }));
  const outputs = out === undefined ? [] : names.map((name) => join(out, `${name}.${OUTPUT_EXTENSIONS[format]}`));
  if (out !== undefined) {
    // Many file systems ignore case, and how accents are composed.
    checkNamesDiffer(files, (file) => stem(file).normalize().toLowerCase(), 'output file');
    const inputs = [...files, ...methodFiles(flags), referencePath ?? ''];
    await prepareOutputs(outputs, { inputs, overwrite, isCostly: isLive });
  } else if (format === 'rttm') checkNamesDiffer(files, (file) => stem(file).replace(/\s/g, '_'), 'name in the RTTM');
  else if (format === 'summary') checkNamesDiffer(files, stem, 'name in the summary');

  // The shape of the output follows from what was asked for, not from how many recordings a folder held.
  const isList = (paths.length > 1 || files[0] !== paths[0]) && out === undefined && JOINABLE.includes(format);
  const results = isLive ? analyseStandardInput(settings) : analyseFiles(files, settings, { worker, jobs });
  let printed = 0;
  if (isList && format === 'json') print('[');
  for await (const { detection, context, voices, index } of results) {
    const file = files[index];
    const text = formatDetection(detection, format, { ...context, recording: names[index], reference });
    if (out !== undefined) await writeOutput(outputs[index], text, overwrite).catch(complain);
    else if (!isList || format === 'rttm') print(text);
    else if (format === 'summary') print(printed++ ? text.slice(SUMMARY_HEADER.length) : text);
    else if (format === 'json') print(`${printed++ ? ',' : ''}\n${JSON.stringify({ file, ...detection })}`);
    else print(`${printed++ ? '\n' : ''}${toOneLine(file)}\n${text}`);
    await keep(voices);
  }
  if (isList && format === 'json') print('\n]\n');
}
