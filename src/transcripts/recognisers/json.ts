import { checkText, FormatError } from '../../formats/reading.js';
import { toOneLine } from '../../formats/writing.js';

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

/** Recognisers that work on a stream write one object after another. No string holds a line break, so this is safe. */
function parseSequence(json: string): unknown[] | undefined {
  const joined = json.replace(/\}[ \t]*[\r\n]\s*(?=\{)/g, '},');
  try {
    return joined === json ? undefined : JSON.parse(`[${joined}]`);
  } catch {
    return undefined;
  }
}

/** Parses JSON as recognisers write it. A series of objects gives a list. A {@link FormatError} names the bad line. */
export function parseJson(text: string): unknown {
  const json = withoutNaN(checkText(text));
  try {
    return JSON.parse(json);
  } catch (error) {
    const sequence = json.trimStart().startsWith('{') && parseSequence(json);
    if (sequence) return sequence;
    const { message } = error as SyntaxError;
    const position = errorPosition(json, message);
    const line = position === undefined ? undefined : json.slice(0, position).replace(/[^\n]+/g, '').length + 1;
    throw new FormatError(`not valid JSON (${toOneLine(message)})`, line);
  }
}
