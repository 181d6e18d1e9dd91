import { type Entry, groupIfWords, type Item } from './entries.js';
import { type Fields, mapList, toFields, toText, toTimes, valueAt } from './fields.js';

function readChunk(path: string, value: unknown): Item {
  const { timestamp, start, end, text } = toFields(path, value);
  return { ...toTimes(path, valueAt(timestamp, 0) ?? start, valueAt(timestamp, 1) ?? end), text: toText(path, text) };
}

/** Reads the `chunks` of a Transformers pipeline, which are sentences or words. Times are in seconds, or null. */
export function readTransformers(root: Fields): Entry[] {
  return groupIfWords(mapList('chunks', root.chunks, readChunk));
}
