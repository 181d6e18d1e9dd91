import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { VoiceProfile } from '../events.js';
import { isFolder } from '../node/folders.js';
import { readTextFile } from '../node/text-file.js';
import { withoutRepeats } from './inputs.js';
import { about, complain, UsageError, warn } from './messages.js';
import { prepareOutputs, writeOutput } from './output.js';

/** How the name of a profile's file ends. */
export const VOICE_SUFFIX = '.voice.json';

/** In characters. Each takes up to 4 of the 255 bytes that a file's name may have. */
const LONGEST_STEM = 50;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|(?:com|lpt)\p{N})$/iu;

/** A file name for each voice's name, which is safe on every system. No two differ only in case. */
export function voiceFileNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    const words = name.normalize().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['voice'];
    const plain = [...words.join('-')].slice(0, LONGEST_STEM).join('').replace(WINDOWS_DEVICE, '$&_');
    let stem = plain;
    for (let copy = 2; taken.has(stem.toUpperCase()); copy++) stem = `${plain}-${copy}`;
    taken.add(stem.toUpperCase());
    return stem + VOICE_SUFFIX;
  });
}

async function profilesIn(folder: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(VOICE_SUFFIX) && !name.startsWith('.'));
  return names.sort().map((name) => join(folder, name));
}

async function listProfiles(path: string): Promise<string[]> {
  if (!(await isFolder(path))) return [path];
  const files = await profilesIn(path);
  if (files.length === 0) throw new Error(`no file in this folder ends in ${VOICE_SUFFIX}`);
  return files;
}

/** Reads the profiles that `--voice` names: files, and folders of them. */
export async function readVoices(paths: readonly string[]): Promise<VoiceProfile[]> {
  const { loadVoiceProfile, MAX_PROFILE_LENGTH, MAX_PROFILES } = await import('../neural/profile-format.js');
  const files = withoutRepeats((await Promise.all(paths.map((path) => about(path, () => listProfiles(path))))).flat());
  if (files.length > MAX_PROFILES) throw new UsageError(`--voice takes ${MAX_PROFILES} at most, got ${files.length}`);
  const read = async (file: string): Promise<VoiceProfile> =>
    loadVoiceProfile(await readTextFile(file, MAX_PROFILE_LENGTH));
  return Promise.all(files.map((file) => about(file, () => read(file))));
}

/** Makes the folder of `--save-voices` before the work. A stream cannot be heard again, so it needs an unused one. */
export async function prepareVoiceFolder(folder: string, isLive: boolean, overwrite?: boolean): Promise<void> {
  const existing = isLive && existsSync(folder) ? await about(folder, () => profilesIn(folder)) : [];
  if (existing.length > 0 && !overwrite) {
    throw new Error(`${folder} already holds voices; choose another folder, or add --overwrite to replace them`);
  }
  await prepareOutputs([join(folder, VOICE_SUFFIX)], { inputs: [] });
}

/** Two profiles of one person would compete for the match, so a name keeps the one with the most evidence. */
function oneForEachName(voices: readonly VoiceProfile[]): VoiceProfile[] {
  const byMass = [...voices].sort((a, b) => a.mass - b.mass);
  const best = new Map(byMass.map((voice) => [voice.name, voice]));
  return voices.filter((voice) => best.get(voice.name) === voice);
}

/** Writes a file for each voice, under its new name if it has one. */
export async function saveVoices(
  folder: string,
  voices: readonly VoiceProfile[],
  { names, overwrite }: { names?: ReadonlyMap<string, string>; overwrite?: boolean },
): Promise<void> {
  const { saveVoiceProfile } = await import('../neural/profile-format.js');
  const renamed = oneForEachName(voices.map((voice) => ({ ...voice, name: names?.get(voice.name) ?? voice.name })));
  if (renamed.length === 0) warn(folder, 'no voice was heard, so none was saved');
  const files = voiceFileNames(renamed.map(({ name }) => name));
  for (const [index, voice] of renamed.entries()) {
    const path = join(folder, files[index]);
    await about(path, () => saveVoiceProfile(voice))
      .then((text) => writeOutput(path, text, overwrite))
      .catch(complain);
  }
}
