import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { extension, type FolderScan, isFolder, scanFolder } from '../node/folders.js';
import { type Contents, hasLabelName, pickLabels } from '../node/labelled.js';
import { type AudioStream, openAudio } from '../node/open-audio.js';
import { about, attempt, complain, warn } from './messages.js';
import type { AudioFlags } from './options.js';

/** How many files a message lists. */
const MAX_NAMED = 10;

/** The paths, each file once. */
export function withoutRepeats(paths: readonly string[]): string[] {
  return [...new Map(paths.map((path) => [resolve(path), path])).values()];
}

/** Scans a folder, and tells of what cannot be read and of what may be a recording but was left out. */
async function scanAndReport(folder: string): Promise<FolderScan> {
  const scan = await scanFolder(folder);
  for (const { path, error } of scan.failures) complain(error, path);
  const { unknown } = scan;
  if (unknown.length > 0) {
    const more = unknown.length > MAX_NAMED ? ` and ${unknown.length - MAX_NAMED} more` : '';
    const names = unknown.slice(0, MAX_NAMED).join(', ') + more;
    warn(folder, `left out for lack of an audio or video extension: ${names}; to read one, name it on its own`);
  }
  return scan;
}

/** The files named, with each folder replaced by the recordings under it. A bad folder is reported. */
export async function findRecordings(paths: readonly string[]): Promise<string[]> {
  const groups: string[][] = [];
  for (const path of paths) {
    await attempt(path, async () => {
      const files = (await isFolder(path)) ? (await scanAndReport(path)).recordings : [path];
      if (files.length === 0) throw new Error('no file in this folder has the extension of a recording');
      groups.push(files);
    });
  }
  return withoutRepeats(groups.flat());
}

async function listContents(path: string): Promise<Contents> {
  const isMap = (file: string): boolean => extension(file) === 'uem';
  if ((await stat(path)).isDirectory()) {
    const { recordings, documents } = await scanAndReport(path);
    return { audio: recordings, labels: pickLabels(documents), maps: documents.filter(isMap) };
  }
  const kind = hasLabelName(path) ? 'labels' : isMap(path) ? 'maps' : 'audio';
  return { audio: [], labels: [], maps: [], [kind]: [path] };
}

/** What lies at each path. */
export async function listAll(paths: readonly string[]): Promise<Contents[]> {
  return Promise.all(paths.map((path) => about(path, () => listContents(path))));
}

/** Opens a recording whose errors and warnings name it. */
export async function openNamed(
  file: string,
  { channel, track }: AudioFlags,
): Promise<{ sampleRate: number; audio: AsyncIterable<Float32Array> }> {
  const stream: AudioStream = await about(file, () =>
    openAudio(file, { channel, track, fast: true, onWarning: (text) => warn(file, text) }),
  );
  async function* chunks(): AsyncGenerator<Float32Array> {
    const iterator = stream[Symbol.asyncIterator]();
    try {
      for (let next; !(next = await about(file, () => iterator.next())).done;) yield next.value;
    } finally {
      await stream.close();
    }
  }
  return { sampleRate: stream.sampleRate, audio: chunks() };
}
