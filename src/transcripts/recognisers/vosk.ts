import { FormatError } from '../../formats/reading.js';
import { type Entry, groupWords, type Item } from './entries.js';
import { type Fields, mapList, toFields, toText, toTimes, valueAt } from './fields.js';

function readWord(path: string, value: unknown): Item {
  const { start, end, word, text } = toFields(path, value);
  return { ...toTimes(path, start, end), text: toText(path, word ?? text) };
}

/** A partial result has neither `result` nor `text`, and the final one repeats its words. */
function readResult(path: string, value: unknown): Entry[] {
  const best = valueAt(value, 'alternatives', 0) ?? value;
  const { result, text } = toFields(path, best);
  if (!result && text) throw new FormatError(`${path} has no word times; call SetWords(True) on Vosk's recogniser`);
  return groupWords(mapList(`${path}.result`, result ?? [], readWord));
}

/** Reads the results of a Vosk recogniser, one for each utterance. Times are in seconds. */
export function readVosk(results: unknown[]): Entry[] {
  return mapList('', results, readResult).flat();
}

/** Reads the JSON that the command `vosk-transcriber` writes. */
export function readVoskTranscriber(root: Fields): Entry[] {
  const read = (path: string, monologue: unknown): Entry[] =>
    groupWords(mapList(`${path}.terms`, valueAt(monologue, 'terms'), readWord));
  return mapList('monologues', root.monologues, read).flat();
}
