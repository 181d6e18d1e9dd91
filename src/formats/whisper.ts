import { describeValue } from '../checks.js';
import { type Cue, joinWords, type LabelledCue, splitCue, type TimedText } from './cue.js';
import { checkSeconds, checkText, FormatError } from './reading.js';
import { toOneLine } from './writing.js';

type Fields = Record<string, unknown>;

/** Words that come without sentences are grouped into cues that end at such a pause or length, in seconds. */
const CUE_PAUSE = 0.7;
const CUE_LENGTH = 6;

/** Python writes NaN and Infinity, which JSON lacks, into Whisper's probabilities. */
function withoutNaN(text: string): string {
  if (!/[:,[]\s*-?(?:NaN|Infinity)/.test(text)) return text;
  let inString = false;
  return text.replace(/\\.|"|NaN|-?Infinity/g, (token) => {
    if (token === '"') inString = !inString;
    return inString || token.length < 3 ? token : 'null';
  });
}

/** Where `JSON.parse` stopped. V8 gives a position, or the token with the ten characters on each side of it. */
function errorPosition(json: string, message: string): number | undefined {
  const [, token, cut, excerpt] = /token '(.)', (\.{3})?"(.*)"(?:\.{3})? is not valid JSON$/s.exec(message) ?? [];
  if (excerpt) return cut ? json.indexOf(excerpt) + 10 : excerpt.indexOf(token);
  if (message.includes('end of JSON')) return json.trimEnd().length;
  const position = /at position (\d+)/.exec(message)?.[1];
  return position === undefined ? undefined : Number(position);
}

function parseJson(text: string): unknown {
  const json = withoutNaN(text);
  try {
    return JSON.parse(json);
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = errorPosition(json, message);
    const line = position === undefined ? undefined : json.slice(0, position).replace(/[^\n]+/g, '').length + 1;
    throw new FormatError(`not valid JSON (${toOneLine(message)})`, line);
  }
}

function toFields(path: string, value: unknown): Fields {
  if (describeValue(value) !== 'Object') throw new FormatError(`${path} must be an object`);
  return value as Fields;
}

function toList(path: string, value: unknown): unknown[] {
  if (!Array.isArray(value)) throw new FormatError(`${path} must be a list`);
  return value;
}

function readText(path: string, fields: Fields): string {
  const text = fields.word ?? fields.text;
  if (typeof text !== 'string') throw new FormatError(`${path} has no "text" or "word"`);
  return text;
}

/** The times of a segment or word in any of the dialects; `undefined` if it has no start. */
function readTimes(path: string, fields: Fields): { start: number; end: number } | undefined {
  const offsets = fields.offsets ? toFields(`${path}.offsets`, fields.offsets) : undefined;
  const pair = offsets ? [offsets.from, offsets.to] : (fields.timestamp ?? [fields.start, fields.end]);
  const [from, to] = toList(`${path}.timestamp`, pair);
  if (from === undefined || from === null) return undefined;
  const seconds = (name: string, value: unknown): number => {
    const number = typeof value === 'string' && /^\d+(?:\.\d+)?$/.test(value) ? Number(value) : value;
    if (typeof number !== 'number') throw new FormatError(`the ${name} of ${path} must be a number of seconds`);
    return checkSeconds(`the ${name} of ${path}`, offsets ? number / 1000 : number);
  };
  // Whisper leaves the end open where the audio was cut off, and now and then puts it before the start.
  const start = seconds('start', from);
  return { start, end: Math.max(start, seconds('end', to ?? from)) };
}

/** The words that have times, and the text of all of them: aligners leave numerals untimed. */
function readWords(path: string, value: unknown): { words: TimedText[]; text: string } {
  const words: TimedText[] = [];
  const texts = toList(path, value).map((item, index) => {
    const fields = toFields(`${path}[${index}]`, item);
    const text = readText(`${path}[${index}]`, fields);
    const times = readTimes(`${path}[${index}]`, fields);
    if (times && text.trim()) words.push({ ...times, text: text.trim() });
    return text;
  });
  return { words, text: joinWords(texts) };
}

function readSegment(path: string, value: unknown): Cue {
  const fields = toFields(path, value);
  const times = readTimes(path, fields);
  if (!times) throw new FormatError(`${path} has no "start"`);
  const own = fields.words ? readWords(`${path}.words`, fields.words) : undefined;
  const text = readText(path, { text: own?.text, ...fields }).trim() || (own?.text ?? '');
  return own?.words.length ? { ...times, text, words: own.words } : { ...times, text };
}

/** Hands a list of words that stands beside the segments to those segments, by time. */
function distributeWords(cues: Cue[], words: readonly TimedText[]): void {
  let index = 0;
  for (const word of words) {
    while (index + 1 < cues.length && (word.start + word.end) / 2 >= cues[index + 1].start) index++;
    (cues[index].words ??= []).push(word);
  }
}

function groupWords(words: TimedText[], text: string): Cue[] {
  if (!words.length) throw new FormatError('no word has a "start"');
  const whole = { start: words[0].start, end: words.reduce((end, word) => Math.max(end, word.end), 0), text, words };
  return splitCue(
    whole,
    (index, first) =>
      words[index].start - words[index - 1].end >= CUE_PAUSE || words[index].end - words[first].start > CUE_LENGTH,
  );
}

/**
 * Reads the JSON of Whisper, with or without word times, and its dialects: OpenAI's API, WhisperX, whisper.cpp,
 * Transformers, and a bare list of segments or words. Throws a {@link FormatError} that names the line or the field.
 */
export function parseWhisperJson(text: string): Cue[] {
  const json = parseJson(checkText(text));
  const root = Array.isArray(json) ? { segments: json } : toFields('the transcript', json);
  const key = ['segments', 'transcription', 'chunks'].find((name) => root[name]);
  if (!key && !root.words) throw new FormatError('the JSON has neither "segments" nor "words", so it holds no times');
  const cues = key ? toList(key, root[key]).map((item, index) => readSegment(`${key}[${index}]`, item)) : [];
  const spoken = cues.filter((cue) => cue.text);
  if (!root.words || spoken.some((cue) => cue.words)) return spoken;
  const all = readWords('words', root.words);
  if (!spoken.length) {
    return all.text ? groupWords(all.words, (typeof root.text === 'string' && root.text.trim()) || all.text) : [];
  }
  distributeWords(spoken, all.words);
  return spoken;
}

/** Writes labelled cues in the shape of Whisper's JSON, with a `speaker` on each segment. */
export function formatWhisperJson(cues: readonly LabelledCue[]): string {
  const segments = cues.map(({ start, end, speaker, text, words }) => ({
    start,
    end,
    speaker,
    text,
    words: words?.map((word) => ({ word: word.text, start: word.start, end: word.end })),
  }));
  return `${JSON.stringify({ text: joinWords(cues.map((cue) => cue.text.trim())), segments }, null, 2)}\n`;
}
