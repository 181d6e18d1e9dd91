import type { Method } from '../method.js';
import { readTextFile } from '../node/text-file.js';
import { about, describeError, UsageError } from './messages.js';

// Methods are imported only when chosen, since each brings its own weights.
const METHODS = {
  neural: { flags: ['latency', 'speakers', 'voice'], load: async () => (await import('../neural/method.js')).neural },
  ubm: { flags: ['preset', 'models'], load: async () => (await import('../methods/ubm.js')).ubm },
  weighted: { flags: ['preset'], load: async () => (await import('../methods/weighted.js')).weighted },
  bic: { flags: [], load: async () => (await import('../methods/bic.js')).bic },
} as const;

type MethodName = keyof typeof METHODS;

export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];

/** The options that choose a method. */
export interface MethodFlags {
  method: MethodName;
  sensitivity?: number;
  latency?: number;
  speakers?: number;
  voice?: string[];
  preset?: string;
  models?: string;
}

/** A method as plain data, which can cross to a worker thread. */
export interface MethodRecipe {
  name: MethodName;
  options: object;
}

/** The function that makes the named method from its options. */
export async function loadFactory(name: MethodName): Promise<(options: object) => Method> {
  return METHODS[name].load();
}

/** The files that these options read. */
export function methodFiles({ voice = [], models }: MethodFlags): string[] {
  return models === undefined ? voice : [...voice, models];
}

async function readVoices(paths: string[]): Promise<object[]> {
  const { loadVoiceProfile, MAX_PROFILE_LENGTH } = await import('../neural/profile-format.js');
  const read = async (path: string): Promise<object> => loadVoiceProfile(await readTextFile(path, MAX_PROFILE_LENGTH));
  return Promise.all(paths.map((path) => about(path, () => read(path))));
}

async function readModels(path: string): Promise<object> {
  const { loadBackgroundModels, MAX_MODEL_FILE_SIZE } = await import('../methods/ubm-models.js');
  return about(path, async () => loadBackgroundModels(await readTextFile(path, MAX_MODEL_FILE_SIZE)));
}

/** Reads the files that the options name, and refuses bad options before any audio is read. */
export async function toRecipe(flags: MethodFlags, defaultLatency: number | undefined): Promise<MethodRecipe> {
  const { method: name, sensitivity, speakers, preset } = flags;
  for (const flag of METHOD_NAMES.flatMap((method) => METHODS[method].flags)) {
    const owners = METHOD_NAMES.filter((method) => METHODS[method].flags.some((own) => own === flag));
    if (flags[flag] !== undefined && !owners.includes(name)) {
      throw new UsageError(`--${flag} does not apply to the ${name} method; it needs --method ${owners.join(' or ')}`);
    }
  }
  const options = {
    sensitivity,
    speakers,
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
  return { name, options };
}
