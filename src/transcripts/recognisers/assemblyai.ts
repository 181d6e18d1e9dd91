import { type Entry, groupWords, type Item } from './entries.js';
import { type Fields, mapList, toFields, toText, toTimes, valueAt } from './fields.js';

function readWord(path: string, value: unknown): Item {
  const { start, end, text } = toFields(path, value);
  return { ...toTimes(path, start, end, 1000), text: toText(path, text) };
}

/** Reads AssemblyAI's transcript, or its export of sentences or paragraphs. Times are in milliseconds. */
export function readAssemblyAi(root: Fields): Entry[] {
  const key = root.words ? undefined : ['sentences', 'paragraphs', 'utterances'].find((name) => root[name]);
  if (!key) return groupWords(mapList('words', root.words, readWord));
  const read = (path: string, group: unknown): Entry[] =>
    groupWords(mapList(`${path}.words`, valueAt(group, 'words') ?? [group], readWord));
  return mapList(key, root[key], read).flat();
}
