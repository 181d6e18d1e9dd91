import type { Segment } from '../../events.js';
import type { LabelledCue } from '../../formats/cue.js';
import { defuseSrt, formatTiming, isOwnLabel, splitName, withName, withVoice } from '../../formats/subtitle-writer.js';
import { toTimeline } from '../../formats/timeline.js';
import { escapeMarkup } from '../../formats/writing.js';
import { labelPieces } from '../labelling.js';
import { isWordLevel } from '../words.js';
import { type CueBlock, isCueBlock, type SubtitleFile } from './blocks.js';
import { splitTokens, type Token, tokenize, voiceName } from './markup.js';
import { cueOfTokens, cuesOfSubtitles } from './read.js';

/** A subtitle with its speaker, and all that its file said of it. */
export interface LabelledBlock extends Pick<CueBlock, 'id' | 'settings'> {
  cue: LabelledCue;
  tokens: Token[];
}

/** A cue's markup without the label that an earlier run gave it, and the name that a person gave it, if any. */
interface Unlabelled {
  tokens: Token[];
  name?: string;
}

/** The tags that mean the same in both formats. */
const SHARED_TAGS = ['i', 'b', 'u'];

/** Up to four words, of which only a lone one may start in lower case. */
const looksLikeName = (name: string): boolean => /^(?:\S+|[^\s\p{Ll}]\S*(?: \S+){0,2} [^\s\p{Ll}]\S*)$/u.test(name);

const isVoice = ({ name }: Token): boolean => name === 'v';

function unlabelVtt(markup: string, speakers: ReadonlySet<string>): Unlabelled {
  const tokens = tokenize(markup, 'vtt');
  const isOwn = (voice: Token): boolean => !voice.raw.startsWith('<v.') && isOwnLabel(voiceName(voice), speakers);
  const given = tokens.find((token) => isVoice(token) && token.kind === 'open' && voiceName(token) && !isOwn(token));
  return given ? { tokens, name: voiceName(given) } : { tokens: tokens.filter((token) => !isVoice(token)) };
}

/** @param isAllNamed Whether every cue starts with what looks like a name and a colon, so that it is no chance. */
function unlabelSrt(markup: string, speakers: ReadonlySet<string>, isAllNamed: boolean): Unlabelled {
  const own = splitName(markup, (name) => isOwnLabel(name, speakers));
  const given = !own && isAllNamed ? splitName(markup, looksLikeName) : undefined;
  return { tokens: tokenize((own ?? given)?.markup ?? markup, 'srt'), name: given?.name };
}

function labelBlock(block: CueBlock, { tokens, name }: Unlabelled, timeline: readonly Segment[]): LabelledBlock[] {
  const whole = cueOfTokens(block, tokens);
  const { id, settings } = block;
  if (name !== undefined) return [{ id, settings, tokens, cue: { ...whole, text: whole.text.trim(), speaker: name } }];
  const pieces = labelPieces(whole, timeline);
  const cuts = pieces.slice(0, -1).map(({ from, to }) => from + whole.text.slice(from, to).trimEnd().length);
  return splitTokens(tokens, cuts).map((part, index) => {
    const { cue } = pieces[index];
    // No two cues may have one identifier.
    return {
      id: id && index > 0 ? `${id}-${index + 1}` : id,
      settings,
      tokens: part,
      cue: { ...cue, text: cue.text.trim() },
    };
  });
}

/** Gives each cue its speaker, and splits one with word times where the speaker changes. A person's name is kept. */
export function labelSubtitles(
  { blocks, format }: SubtitleFile,
  segments: readonly Segment[],
): (LabelledBlock | string)[] {
  const timeline = toTimeline(segments);
  const speakers = new Set(timeline.map(({ speaker }) => speaker));
  const firstLines = blocks.filter(isCueBlock).flatMap(({ lines }) => lines.slice(0, 1));
  const isAllNamed = firstLines.length > 1 && firstLines.every((line) => splitName(line, looksLikeName));
  return blocks.flatMap((block): (LabelledBlock | string)[] => {
    if (!isCueBlock(block)) return [block];
    const markup = block.lines.join('\n');
    const unlabelled = format === 'vtt' ? unlabelVtt(markup, speakers) : unlabelSrt(markup, speakers, isAllNamed);
    return labelBlock(block, unlabelled, timeline);
  });
}

/** Whether the file has a cue for each word and nothing else, so that joining its cues loses nothing. */
export function isBareWords(file: SubtitleFile): boolean {
  const isBare = (block: CueBlock | string): boolean =>
    isCueBlock(block)
      ? !block.settings && /^\d*$/.test(block.id ?? '') && !block.lines.some((line) => /[<{]/.test(line))
      : block === 'WEBVTT';
  return file.blocks.every(isBare) && isWordLevel(cuesOfSubtitles(file));
}

/** The markup of tokens in the other format, which shares only italics, bold and underline. */
function convert(tokens: readonly Token[], format: 'srt' | 'vtt'): string {
  const escape = format === 'srt' ? defuseSrt : (text: string): string => text.split('\n').map(escapeMarkup).join('\n');
  let [markup, run] = ['', ''];
  for (const { kind, name = '', text } of tokens) {
    run += text;
    if (!SHARED_TAGS.includes(name)) continue;
    markup += `${escape(run)}<${kind === 'close' ? '/' : ''}${name}>`;
    run = '';
  }
  return (markup + escape(run)).replace(/[\r\n]\s*/g, '\n').trim();
}

/** Writes labelled blocks. In the format that they came from they keep everything, and in the other what it can hold. */
export function formatLabelledSubtitles(
  blocks: readonly (LabelledBlock | string)[],
  from: 'srt' | 'vtt',
  format: 'srt' | 'vtt',
): string {
  const isSame = from === format;
  const kept = blocks.filter((block) => isSame || (typeof block !== 'string' && block.cue.text));
  const written = kept.map((block, index) => {
    if (typeof block === 'string') return block;
    const { cue, tokens } = block;
    const markup = isSame ? tokens.map(({ raw }) => raw).join('') : convert(tokens, format);
    const needsName = cue.text !== '' && !(isSame && tokens.some(isVoice));
    const id = format === 'srt' ? `${index + 1}` : block.id;
    const timing = [formatTiming(cue, format), isSame && block.settings].filter(Boolean).join(' ');
    const text = needsName ? (format === 'srt' ? withName : withVoice)(markup, cue.speaker) : markup;
    return [id, timing, text].filter(Boolean).join('\n');
  });
  if (format === 'srt') return written.map((block) => `${block}\n\n`).join('');
  return `${(isSame ? written : ['WEBVTT', ...written]).join('\n\n')}\n`;
}
