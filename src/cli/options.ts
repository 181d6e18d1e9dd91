import { type Command, InvalidArgumentError, Option } from 'commander';
import { MAX_TRACKS } from '../node/limits.js';
import { MAX_CHANNELS } from '../signal/pcm.js';
import { METHOD_NAMES } from './method.js';
import { parseNames } from './names.js';

/** Options of every command that reads audio. */
export interface AudioFlags {
  channel?: number;
  track?: number;
}

/** What counts as a change, and as finding it. */
export interface MatchFlags {
  tolerance: number;
  minTurn: number;
  uem?: string;
  encoding?: string;
}

/** Parses an option's value as a number from `min` to `max`. */
export function numberFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
  };
}

/** Parses an option's value as a whole number from `min` to `max`. */
export function integerFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** A `--format` option. Its value may be typed in any case. */
export function formatOption(formats: readonly string[], description = 'what to write'): Option {
  const option = new Option('-f, --format <name>', description).choices(formats);
  const check = option.parseArg;
  return option.argParser((text) => check?.(text.toLowerCase(), undefined));
}

/** Adds the options that choose what to hear of a recording. */
export function addAudioOptions(command: Command): Command {
  return command
    .option('--channel <n>', 'read one channel, counting from 1 (default: mix them)', integerFrom(1, MAX_CHANNELS))
    .option('--track <n>', "read this audio track, counting from 1 (default: the file's)", integerFrom(1, MAX_TRACKS));
}

/** The `--encoding` option. */
export function encodingOption(): Option {
  return new Option('--encoding <name>', 'of a transcript or labels that are not Unicode, such as windows-1252');
}

/** The `--overwrite` option. */
export function overwriteOption(): Option {
  return new Option('--overwrite', 'replace an output file that exists with other content');
}

/** The `--names` option. */
export function namesOption(): Option {
  return new Option('--names <list>', 'rename speakers: Ada,Grace for S1 and S2, or S2=Grace').argParser(parseNames);
}

/** The `--by-channel` option. */
export function byChannelOption(): Option {
  return new Option('--by-channel', 'each channel is one speaker: the first is S1, the second S2');
}

/** The `--jobs` option. */
export function jobsOption(): Option {
  return new Option('-j, --jobs <n>', 'the most threads to use (default: one a core)').argParser(integerFrom(1, 256));
}

/** The `--sensitivity` option. */
export function sensitivityOption(): Option {
  const description = 'from 0 to 1; higher finds more changes (default: 0.5)';
  return new Option('-s, --sensitivity <x>', description).argParser(numberFrom(0, 1));
}

/** Adds the options that choose a method, all but the sensitivity. The method checks their ranges. */
export function addMethodOptions(command: Command): Command {
  const seconds = (text: string): number => (/^inf(inity)?$/i.test(text) ? Infinity : numberFrom(0.5, 10)(text));
  const collect = (path: string, paths: string[] = []): string[] => [...paths, path];
  command
    .addOption(new Option('-m, --method <name>', 'how to find changes').choices(METHOD_NAMES).default('neural'))
    .option('--latency <seconds>', 'neural: 0.5 to 10, or Infinity (default: Infinity on files, 2 on -)', seconds)
    .option('--speakers <n>', 'neural: how many people speak, if you know', integerFrom(1, 1e6))
    .option('--min-speakers <n>', 'neural: the fewest people who speak', integerFrom(1, 1e6))
    .option('--max-speakers <n>', 'neural: the most people who speak', integerFrom(1, 1e6))
    .option('--voice <path>', 'neural: a profile to call by name, or a folder of them; repeatable', collect)
    .option('--name-threshold <x>', 'neural: the least match that gets a name (default: 0.5)', numberFrom(0, 1))
    .option('--preset <name>', 'published settings: paper for ubm; news or film for weighted')
    .option('--models <file>', 'ubm: background models from "train-ubm"');
  return addAudioOptions(command);
}

/** Adds the options of the commands that score. */
export function addMatchOptions(command: Command): Command {
  return command
    .option('--tolerance <seconds>', 'how far a report may lie from a true change', numberFrom(0, 3600), 0.5)
    .option('--min-turn <seconds>', 'a shorter turn is an aside, and makes no change', numberFrom(0, 3600), 1)
    .option('--uem <path>', 'score only the parts that this UEM file, or folder of them, lists')
    .addOption(encodingOption())
    .addOption(formatOption(['text', 'json']).default('text'));
}
