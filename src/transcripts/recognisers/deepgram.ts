import { type Entry, groupWords, type Item } from './entries.js';
import { type Fields, mapList, toFields, toText, toTimes, valueAt } from './fields.js';

function readWord(path: string, value: unknown): Item {
  const fields = toFields(path, value);
  return { ...toTimes(path, fields.start, fields.end), text: toText(path, fields.punctuated_word ?? fields.word) };
}

/** The first alternative is the best. The utterances and paragraphs elsewhere in the file repeat its words. */
function readChannel(path: string, channel: unknown): Entry[] {
  return groupWords(mapList(`${path}.alternatives[0].words`, valueAt(channel, 'alternatives', 0, 'words'), readWord));
}

/** Reads Deepgram's answer for a recording, with all its channels. Times are in seconds. */
export function readDeepgram(root: Fields): Entry[] {
  const channels = mapList('results.channels', valueAt(root, 'results', 'channels'), readChannel);
  return channels.flat().sort((a, b) => a.start - b.start);
}

/** Reads the messages of a live Deepgram session. A final one repeats the interim ones before it. */
export function readDeepgramMessages(messages: unknown[]): Entry[] {
  const read = (path: string, message: unknown): Entry[] =>
    valueAt(message, 'is_final') === true ? readChannel(`${path}.channel`, valueAt(message, 'channel')) : [];
  return mapList('', messages, read).flat();
}
