import { readdir, stat } from 'node:fs/promises';
import { extname, join, parse } from 'node:path';

const AUDIO_NAME =
  /\.(wave?|w64|rf64|bwf|flac|mp[234]|og[gav]|opus|spx|m4[abv]|aac|ac3|webm|mk[av]|mov|avi|aif[fc]?|caf|au|sph|wma|amr|3gp|gsm)$/i;

/** A file's name without its folder and extension. */
export function stem(path: string): string {
  return parse(path).name;
}

/** A file's extension, in lower case and without the dot. */
export function extension(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

/** Whether a file in a folder is taken for audio. A file that the user names is judged by its content alone. */
export function hasAudioName(path: string): boolean {
  return AUDIO_NAME.test(path);
}

/** Whether `path` is a folder. If it cannot be examined, whoever reads it will say why. */
export async function isFolder(path: string): Promise<boolean> {
  return stat(path).then(
    (stats) => stats.isDirectory(),
    () => false,
  );
}

/** Every file under a folder, in order of name, but for hidden ones. Links to folders are not followed. */
export async function listFiles(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !name.startsWith('.'));
  const groups: string[][] = [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    groups.push(entry.isDirectory() ? await listFiles(path) : [path]);
  }
  return groups.flat();
}
