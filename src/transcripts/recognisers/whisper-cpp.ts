import type { TimedText } from '../../formats/cue.js';
import { tokensToWords } from '../words.js';
import { type Entry, groupIfWords, type Item } from './entries.js';
import { type Fields, mapList, toFields, toText, toTimes, valueAt } from './fields.js';

/** Tokens that steer the decoder, such as `[_BEG_]`, `[_TT_150]` and `<|endoftext|>`. */
const CONTROL_TOKEN = /^(?:\[_\w+\]|<\|.*\|>)$/;

function readItem(path: string, value: unknown): Item {
  const { offsets, text } = toFields(path, value);
  return { ...toTimes(path, valueAt(offsets, 'from'), valueAt(offsets, 'to'), 1000), text: toText(path, text) };
}

function readSegment(path: string, value: unknown): Item {
  const tokens = mapList(`${path}.tokens`, valueAt(value, 'tokens') ?? [], readItem)
    .filter((token): token is TimedText => token.start !== undefined && token.end !== undefined)
    .filter(({ text }) => !CONTROL_TOKEN.test(text))
    // A token may hold only some bytes of a character. The segment's own text has it whole.
    .map((token) => ({ ...token, text: token.text.replaceAll('\uFFFD', '') }));
  return { ...readItem(path, value), words: tokensToWords(tokens) };
}

/** Reads whisper.cpp's `transcription`, with or without the times of its tokens. Times are in milliseconds. */
export function readWhisperCpp(root: Fields): Entry[] {
  return groupIfWords(mapList('transcription', root.transcription, readSegment));
}
