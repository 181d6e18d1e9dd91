import { decodeHTML } from 'entities/decode';
import { clockSeconds } from './timing.js';

/** A piece of a cue's markup. */
export interface Token {
  /** A `style` is a SubRip override such as `{\an8}`, and what is `hidden` is no part of the spoken text. */
  kind: 'text' | 'open' | 'close' | 'stamp' | 'style' | 'hidden';
  /** As it is written back. */
  raw: string;
  /** What it adds to the plain text. */
  text: string;
  /** A tag's name, in lower case. */
  name?: string;
  /** A stamp's time, in seconds. */
  time?: number;
}

// Only the formats' own tags are markup. A recogniser's `<unk>` or `<laughs>` is a word.
const VTT_MARKUP = /(<\/?(?:[cibuv]|lang|ruby|rt|font)(?:[.\s][^<>]*)?>|<\d[\d:]{3,12}\.\d{3}>|&#?\w{1,32};?)/i;
const SRT_MARKUP = /(<\/?(?:[ibus]|font(?:\s[^<>]*)?)>|\{\\[^{}]*\}|\u2060)/i;

function readMarkup(raw: string): Token {
  if (raw.startsWith('&')) {
    const text = decodeHTML(raw);
    // Many players know few names, so a reference stays only for what could be markup, or cannot be seen.
    return { kind: 'text', raw: /^[^\p{ASCII}\p{C}\s]+$/u.test(text) ? text : raw, text };
  }
  if (raw.startsWith('{')) return { kind: 'style', raw, text: '' };
  const [, slash, name] = /^<(\/?)([a-z]+)/i.exec(raw) ?? [];
  if (name) return { kind: slash ? 'close' : 'open', raw, text: '', name: name.toLowerCase() };
  const time = clockSeconds(raw.slice(1, -1));
  return { kind: time === undefined ? 'hidden' : 'stamp', raw, text: '', time };
}

/** Cuts a cue's markup into tokens. */
export function tokenize(markup: string, format: 'srt' | 'vtt'): Token[] {
  let isAnnotation = false;
  return markup
    .split(format === 'vtt' ? VTT_MARKUP : SRT_MARKUP)
    .map((raw, index): Token => {
      const token: Token = index % 2 ? readMarkup(raw) : { kind: 'text', raw, text: raw };
      // A ruby annotation spells out the reading of a word that is in the text already.
      if (token.name === 'rt' || token.name === 'ruby') isAnnotation = token.name === 'rt' && token.kind === 'open';
      return isAnnotation && token.kind === 'text' ? { kind: 'hidden', raw, text: '' } : token;
    })
    .filter(({ raw }) => raw);
}

/** The text that the tokens show. */
export function plainText(tokens: readonly Token[]): string {
  return tokens.map(({ text }) => text).join('');
}

/** The name in a WebVTT voice tag. */
export function voiceName({ raw }: Token): string {
  return decodeHTML(raw.replace(/^<[^\s>]*|>$/g, '')).trim();
}

/** Tags nested deeper than this are not carried from one part of a cue to the next. */
const MAX_DEPTH = 16;

function openTags(tokens: readonly Token[]): Token[] {
  const open: Token[] = [];
  for (const token of tokens) {
    if (token.kind === 'open' && open.length < MAX_DEPTH) open.push(token);
    const at = token.kind === 'close' ? open.map(({ name }) => name).lastIndexOf(token.name) : -1;
    if (at >= 0) open.length = at;
  }
  return open;
}

const textToken = (text: string): Token => ({ kind: 'text', raw: text, text });

/** A part starts with its first word, so the space and the time stamp before that are dropped. */
function trimStart(tokens: readonly Token[]): Token[] {
  const first = tokens.findIndex(({ text }) => text.trim());
  return tokens.flatMap((token, index) => {
    if (index < first) return token.kind === 'text' || token.kind === 'stamp' ? [] : token;
    return index === first && token.raw === token.text ? textToken(token.text.trimStart()) : token;
  });
}

/**
 * Cuts markup into parts. Tags that are open at a cut are closed before it, and opened again after it.
 * @param cuts Rising offsets in the plain text, each at the end of a word.
 */
export function splitTokens(tokens: readonly Token[], cuts: readonly number[]): Token[][] {
  const parts: Token[][] = [];
  let part: Token[] = [];
  let offset = 0;
  for (let token of tokens) {
    while (cuts[parts.length] < offset + token.text.length) {
      // A character reference is not cut.
      const length = token.raw === token.text ? Math.max(0, cuts[parts.length] - offset) : 0;
      if (length > 0) {
        part.push(textToken(token.text.slice(0, length)));
        token = textToken(token.text.slice(length));
        offset += length;
      }
      let end = part.length;
      while (end > 0 && ['open', 'stamp'].includes(part[end - 1].kind)) end--;
      const leading = part.splice(end);
      const open = openTags(part);
      const closing = open.map(({ name }): Token => ({ kind: 'close', raw: `</${name}>`, text: '', name })).reverse();
      parts.push([...part, ...closing]);
      part = [...open, ...leading];
    }
    part.push(token);
    offset += token.text.length;
  }
  return [...parts, part].map((each, index) => (index > 0 ? trimStart(each) : each));
}
