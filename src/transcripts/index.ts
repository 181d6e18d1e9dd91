export { labelTranscript, type SegmentSource, TranscriptLabeller } from './labelling.js';
export { formatTranscript, parseSrt, parseTranscript, parseVtt, parseWhisperJson } from './transcript.js';
export { readTranscript, type Transcript, type TranscriptFormat } from './transcript.js';
