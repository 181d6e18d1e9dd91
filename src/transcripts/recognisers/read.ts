import { FormatError, quote } from '../../formats/reading.js';
import { readAssemblyAi } from './assemblyai.js';
import { readAws } from './aws.js';
import { readDeepgram, readDeepgramMessages } from './deepgram.js';
import type { Entry, RecogniserFile } from './entries.js';
import { type Fields, isFields, toFields, valueAt } from './fields.js';
import { parseJson } from './json.js';
import { readTransformers } from './transformers.js';
import { readVosk, readVoskTranscriber } from './vosk.js';
import { readWhisperCpp } from './whisper-cpp.js';
import { readWhisper } from './whisper.js';

/** Nobody takes this many seconds for each character, so such times are in another unit. */
const MAX_SECONDS_PER_CHARACTER = 10;

const isList = (value: unknown, ...keys: (string | number)[]): boolean => Array.isArray(valueAt(value, ...keys));
const has = (value: unknown, key: string): boolean => isFields(value) && key in value;

function isVoskResult(value: unknown): boolean {
  return isList(value, 'result') || isList(value, 'alternatives', 0, 'result') || has(value, 'partial');
}

/** AssemblyAI's words differ from Whisper's in their fields, and above all in their unit. */
function isAssemblyAiList(items: unknown): boolean {
  const fits = (item: unknown): boolean =>
    has(item, 'text') &&
    has(item, 'confidence') &&
    ['start', 'end'].every((key) => Number.isInteger(valueAt(item, key)));
  return Array.isArray(items) && items.length > 0 && items.every(fits);
}

function isAssemblyAi(root: Fields): boolean {
  const lists = [root.words, root.sentences, root.paragraphs, root.utterances];
  return lists.some(isAssemblyAiList) || (has(root, 'audio_duration') && has(root, 'status') && isList(root.words));
}

/** The recognisers whose files are known well enough to be refused by name. */
function nameOfUnread(root: Fields): string | undefined {
  if (has(valueAt(root, 'results', 0, 'alternatives', 0), 'content')) return 'Speechmatics';
  if (has(valueAt(root, 'results', 0, 'alternatives', 0), 'timestamps')) return 'IBM Watson';
  if (has(valueAt(root, 'results', 0, 'alternatives', 0), 'transcript')) return 'Google Speech-to-Text';
  if (has(root, 'recognizedPhrases') || has(root, 'NBest')) return 'Azure Speech';
  if (isList(root, 'monologues', 0, 'elements')) return 'Rev AI';
  return has(root, 'wireMagic') ? "YouTube's json3 captions" : undefined;
}

function unknownShape(root: Fields): FormatError {
  const name = nameOfUnread(root);
  const shape = name ? `looks like that of ${name}` : `has the fields ${quote(Object.keys(root).join(', '))}`;
  const known = 'Whisper, Deepgram, AssemblyAI, AWS Transcribe or Vosk';
  return new FormatError(`the JSON ${shape}, and holds no times in the shape of ${known}; export SRT or WebVTT`);
}

/** Labelled output adds `segments` to a file of any shape, so Whisper's own shape is tried last. */
function readObject(root: Fields): Entry[] {
  if (isList(root, 'results', 'channels')) return readDeepgram(root);
  if (isList(root, 'results', 'items')) return readAws(root);
  if (isList(root, 'monologues', 0, 'terms')) return readVoskTranscriber(root);
  if (isVoskResult(root)) return readVosk([root]);
  if (isAssemblyAi(root)) return readAssemblyAi(root);
  if (isList(root.transcription)) return readWhisperCpp(root);
  if (isList(root.chunks)) return readTransformers(root);
  if (root.segments || root.words) return readWhisper(root);
  throw unknownShape(root);
}

function readList(items: unknown[]): RecogniserFile {
  const root = { source: items };
  if (items.some(isVoskResult)) return { root, entries: readVosk(items) };
  if (items.some((item) => isList(item, 'channel', 'alternatives')))
    return { root, entries: readDeepgramMessages(items) };
  if (isAssemblyAiList(items)) return { root, entries: readAssemblyAi({ utterances: items }) };
  return { root: {}, entries: readWhisper({ segments: items }) };
}

function checkUnit(entries: readonly Entry[]): void {
  const isSlow = ({ start, end, text }: Entry): boolean => end - start > MAX_SECONDS_PER_CHARACTER * text.length;
  const spoken = entries.filter(({ text }) => text.trim());
  if (spoken.length > 0 && 2 * spoken.filter(isSlow).length > spoken.length) {
    throw new FormatError(
      'the JSON has a shape whose times are seconds, but these look like milliseconds; convert them',
    );
  }
}

/** Reads the JSON of any recogniser that is known. It is told by its fields, and any other shape is refused. */
export function readRecogniserJson(text: string): RecogniserFile {
  const json = parseJson(text);
  const root = Array.isArray(json) ? undefined : toFields('the transcript', json);
  const file = root ? { root, entries: readObject(root) } : readList(json as unknown[]);
  checkUnit(file.entries);
  return file;
}
