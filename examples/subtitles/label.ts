// Prints subtitles with the speaker's name on each cue: `npx tsx examples/subtitles/label.ts [AUDIO SUBTITLES.srt]`.
// Without arguments it uses the synthetic sample.
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { detectSpeakerChanges, readTranscript } from 'speaker-change';
import { readAudio } from 'speaker-change/node';

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const [audio = beside('../sample/conversation.flac'), subtitles = beside('conversation.srt')] = process.argv.slice(2);

const { samples, sampleRate } = await readAudio(audio);
const { segments } = detectSpeakerChanges(samples, { sampleRate });
const transcript = readTranscript(await readFile(subtitles, 'utf8'), 'srt');

process.stdout.write(transcript.label(segments, 'vtt'));
