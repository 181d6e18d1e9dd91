import { readTranscript, type TranscriptFormat } from '../../src/transcripts/index.js';
import { segments } from '../evaluation/helpers.js';

export const turns = segments([0, 6.2, 'S1'], [6.6, 12.2, 'S2']);

export const label = (text: string, from: TranscriptFormat, to?: TranscriptFormat | 'text', speakers = turns) =>
  readTranscript(text, from).label(speakers, to);

/** The text lines of SubRip. */
export const linesOf = (srt: string) => [...srt.matchAll(/-->.*\n((?:.+\n)+)/g)].map(([, text]) => text.trim());
