import { createReadStream, type Stats } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { extname, join, parse } from 'node:path';
import { CONTAINER_HEAD, isTransportStream } from './decoders/containers.js';

const MEDIA_EXTENSIONS = `wav wave w64 rf64 bwf flac mp1 mp2 mp3 mpa mpga ogg oga opus spx m4a m4b m4r aac adts ac3 eac3
  dts weba mka aif aiff aifc caf au snd sph voc wma amr awb gsm ape wv tta tak mpc ra dss qcp oma
  mp4 m4v mov qt 3gp 3g2 3ga mkv webm ogv avi divx wmv asf flv f4v mpg mpeg vob m2ts m2t mxf dv nut rm rmvb wtv`;
/** MPEG transport streams share these with TypeScript. */
const TRANSPORT_EXTENSIONS = 'ts mts';
/** Files that lie beside recordings, and that nobody takes for one. */
const DOCUMENT_EXTENSIONS = `rttm uem txt lab textgrid eaf stm ctm srt vtt ass json jsonl xml yaml yml csv tsv md html pdf
  doc docx xlsx log ini db cue m3u svg png jpg jpeg gif webp zip gz py sh js ${TRANSPORT_EXTENSIONS}`;

/** A file's name without its folder and extension. */
export function stem(path: string): string {
  return parse(path).name;
}

/** A file's extension, in lower case and without the dot. */
export function extension(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

function hasExtension(path: string, list: string): boolean {
  return list.split(/\s+/).includes(extension(path));
}

async function examine(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

/** Whether `path` is a folder. If it cannot be examined, whoever reads it will say why. */
export async function isFolder(path: string): Promise<boolean> {
  return (await examine(path))?.isDirectory() ?? false;
}

/** Whether `path` is a regular file. */
export async function isFile(path: string): Promise<boolean> {
  return (await examine(path))?.isFile() ?? false;
}

async function readHead(path: string): Promise<Buffer> {
  return Buffer.concat(await createReadStream(path, { end: CONTAINER_HEAD - 1 }).toArray());
}

/** What lies under a folder, in order of name. */
export interface FolderScan {
  /** Audio and video files, going by their extensions. */
  recordings: string[];
  /** Labels, subtitles, pictures and other files that are plainly not recordings. */
  documents: string[];
  /** Files whose extension says neither. */
  unknown: string[];
  /** Entries that cannot be read, each with the reason. */
  failures: { path: string; error: unknown }[];
}

async function addEntry(path: string, scan: FolderScan): Promise<void> {
  const isMedia = hasExtension(path, MEDIA_EXTENSIONS);
  const stats = await stat(path).catch((error) => (isMedia ? Promise.reject(error) : undefined));
  if (!stats || stats.isDirectory()) return;
  // Opening a pipe waits for a writer that may never come.
  if (!stats.isFile()) throw new Error('it is a pipe, socket or device, not a file; to read it, name it on its own');
  if (isMedia || (hasExtension(path, TRANSPORT_EXTENSIONS) && isTransportStream(await readHead(path)))) {
    scan.recordings.push(path);
  } else scan[hasExtension(path, DOCUMENT_EXTENSIONS) ? 'documents' : 'unknown'].push(path);
}

async function addFolder(folder: string, scan: FolderScan): Promise<void> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => !name.startsWith('.'));
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    await (entry.isDirectory() ? addFolder : addEntry)(path, scan).catch((error) =>
      scan.failures.push({ path, error }),
    );
  }
}

/** Sorts every file under a folder by kind. Hidden files are left out, and links to folders are not followed. */
export async function scanFolder(folder: string): Promise<FolderScan> {
  const scan: FolderScan = { recordings: [], documents: [], unknown: [], failures: [] };
  await addFolder(folder, scan);
  return scan;
}
