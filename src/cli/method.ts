import type { Method } from '../method.js';
import { readTextFile } from '../node/text-file.js';
import { about, describeError, UsageError } from './messages.js';
import { readVoices } from './voice-files.js';

// Methods are imported only when chosen, since each brings its own weights.
const METHODS = {
  neural: {
    flags: ['latency', 'speakers', 'minSpeakers', 'maxSpeakers', 'voice', 'nameThreshold', 'saveVoices', 'byChannel'],
    load: async () => (await import('../neural/method.js')).neural,
  },
  ubm: { flags: ['preset', 'models'], load: async () => (await import('../methods/ubm.js')).ubm },
  weighted: { flags: ['preset'], load: async () => (await import('../methods/weighted.js')).weighted },
  bic: { flags: [], load: async () => (await import('../methods/bic.js')).bic },
} as const;

/** These are about telling voices apart, which the channels do instead. Any latency is met, so that may be given. */
const NOT_BY_CHANNEL = [
  'sensitivity',
  'speakers',
  'minSpeakers',
  'maxSpeakers',
  'voice',
  'nameThreshold',
  'saveVoices',
  'channel',
] as const;

type MethodName = keyof typeof METHODS;

export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];

/** The options that choose a method. */
export interface MethodFlags {
  method: MethodName;
  sensitivity?: number;
  latency?: number;
  speakers?: number;
  minSpeakers?: number;
  maxSpeakers?: number;
  voice?: string[];
  nameThreshold?: number;
  saveVoices?: string;
  byChannel?: boolean;
  channel?: number;
  preset?: string;
  models?: string;
}

/** A method as plain data, which can cross to a worker thread. */
export interface MethodRecipe {
  name: MethodName;
  options: object;
  /** Whether each channel is a speaker. */
  byChannel?: boolean;
}

/** The function that makes the named method from its options. */
export async function loadFactory(name: MethodName): Promise<(options: object) => Method> {
  return METHODS[name].load();
}

/** The files that these options read. */
export function methodFiles({ voice = [], models }: MethodFlags): string[] {
  return models === undefined ? voice : [...voice, models];
}

/** An option as it is typed: `--min-speakers` for `minSpeakers`. */
export function flagName(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function checkFlagsApply(flags: MethodFlags): void {
  const { method: name, speakers, minSpeakers, maxSpeakers } = flags;
  for (const flag of METHOD_NAMES.flatMap((method) => METHODS[method].flags)) {
    const owners = METHOD_NAMES.filter((method) => METHODS[method].flags.some((own) => own === flag));
    if (flags[flag] !== undefined && !owners.includes(name)) {
      throw new UsageError(
        `${flagName(flag)} does not apply to the ${name} method; it needs --method ${owners.join(' or ')}`,
      );
    }
  }
  const unused = flags.byChannel && NOT_BY_CHANNEL.find((flag) => flags[flag] !== undefined);
  if (unused) throw new UsageError(`${flagName(unused)} does not apply with --by-channel`);
  if (flags.nameThreshold !== undefined && !flags.voice) throw new UsageError('--name-threshold needs --voice');
  if (speakers !== undefined && (minSpeakers ?? maxSpeakers) !== undefined) {
    throw new UsageError('give either --speakers, or a range with --min-speakers and --max-speakers');
  }
  if ((minSpeakers ?? 1) > (maxSpeakers ?? Infinity)) throw new UsageError('--min-speakers exceeds --max-speakers');
}

async function readModels(path: string): Promise<object> {
  const { loadBackgroundModels, MAX_MODEL_FILE_SIZE } = await import('../methods/ubm-models.js');
  return about(path, async () => loadBackgroundModels(await readTextFile(path, MAX_MODEL_FILE_SIZE)));
}

/** Reads the files that the options name, and refuses bad options before any audio is read. */
export async function toRecipe(flags: MethodFlags, defaultLatency: number | undefined): Promise<MethodRecipe> {
  checkFlagsApply(flags);
  const { method: name, sensitivity, speakers, minSpeakers, maxSpeakers, nameThreshold, preset, byChannel } = flags;
  const options = {
    sensitivity,
    speakers,
    minSpeakers,
    maxSpeakers,
    nameThreshold,
    preset,
    latency: name === 'neural' ? (flags.latency ?? defaultLatency) : undefined,
    voices: flags.voice && (await readVoices(flags.voice)),
    backgroundModels: flags.models === undefined ? undefined : await readModels(flags.models),
  };
  const create = await loadFactory(name);
  try {
    create(options);
  } catch (cause) {
    throw new UsageError(describeError(cause), { cause });
  }
  return { name, options, byChannel };
}
