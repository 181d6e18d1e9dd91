import type { LabelledCue, TimedText } from '../formats/cue.js';
import { formatClock, toOneLine } from '../formats/writing.js';
import { groupByTurn, toReadableCues } from './readable.js';
import { endsSentence, isUnspaced, joinWords } from './words.js';

/** A paragraph ends with the first sentence that takes it past this many characters, and at the latest at that many. */
const USUAL_LENGTH = 250;
const MAX_LENGTH = 450;
/** A pause of this many seconds ends a paragraph that is longer than a line. */
const PAUSE = 2;
const LINE_LENGTH = 100;

/** Cuts a long cue that has no word times after its sentences, or else between words. Times are shared out by length. */
function toSentences(cue: TimedText): TimedText[] {
  const { start, end, text } = cue;
  const sentences: TimedText[] = [];
  const timeAt = (offset: number): number => start + ((end - start) * offset) / text.length;
  let from = 0;
  while (text.length - from > USUAL_LENGTH) {
    const ahead = text.slice(from, from + USUAL_LENGTH);
    const sentence = /^.*?(?:\p{Sentence_Terminal}["'\p{Pe}\p{Pf}]?\s|[。！？])/su.exec(ahead) ?? /^.*\s/s.exec(ahead);
    if (!sentence && !isUnspaced(ahead)) break;
    const words = sentence ? undefined : new Intl.Segmenter(undefined, { granularity: 'word' }).segment(ahead);
    const to = from + (sentence?.[0].length ?? (words?.containing(USUAL_LENGTH - 2)?.index || USUAL_LENGTH));
    sentences.push({ start: timeAt(from), end: timeAt(to), text: text.slice(from, to) });
    from = to;
  }
  return from === 0 ? [cue] : [...sentences, { start: timeAt(from), end, text: text.slice(from) }];
}

function toParagraphs(turn: readonly TimedText[]): TimedText[][] {
  const paragraphs: TimedText[][] = [];
  let length = 0;
  for (const cue of turn.flatMap(toSentences)) {
    const last = paragraphs.at(-1)?.at(-1);
    const isBreak =
      !last ||
      length + cue.text.length > MAX_LENGTH ||
      (length >= USUAL_LENGTH && endsSentence(last.text)) ||
      (length >= LINE_LENGTH && cue.start - last.end >= PAUSE);
    if (isBreak) {
      paragraphs.push([]);
      length = 0;
    }
    paragraphs[paragraphs.length - 1].push(cue);
    length += cue.text.length + 1;
  }
  return paragraphs;
}

/** A transcript for people to read. Each turn is one or more paragraphs, each with its time and its speaker. */
export function formatParagraphs(cues: readonly LabelledCue[]): string {
  const lines = groupByTurn(toReadableCues(cues)).flatMap((turn) => {
    const name = turn[0].speaker === null ? '' : `${turn[0].speaker}: `;
    return toParagraphs(turn).map((paragraph) => {
      const words = joinWords(paragraph.map(({ text }) => text.trim()));
      return `${toOneLine(`[${formatClock(paragraph[0].start)}] ${name}${words}`)}\n`;
    });
  });
  // Lines that wrap on the screen need a blank line between them.
  return lines.join(lines.some((line) => line.length > LINE_LENGTH) ? '\n' : '');
}
