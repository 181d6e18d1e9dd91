import { type Entry, groupWords, type Item } from './entries.js';
import { type Fields, mapList, toFields, toText, toTimes, valueAt } from './fields.js';

/** Reads the result of an AWS Transcribe job. Times are strings of seconds, and punctuation is an item without any. */
export function readAws(root: Fields): Entry[] {
  const words: Item[] = [];
  mapList('results.items', valueAt(root, 'results', 'items'), (path, value) => {
    const item = toFields(path, value);
    const text = toText(path, valueAt(item, 'alternatives', 0, 'content'));
    const previous = words.at(-1);
    if (item.type === 'punctuation' && previous) previous.text += text;
    else words.push({ ...toTimes(path, item.start_time, item.end_time), text });
  });
  return groupWords(words);
}
