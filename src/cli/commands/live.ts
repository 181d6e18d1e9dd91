import { PassThrough } from 'node:stream';
import type { SpeakerChangeDetector } from '../../detector/detector.js';
import { type DetectorEvent, onAnyEvent } from '../../detector/streams.js';
import type { VoiceProfile } from '../../events.js';
import { formatDetection, type OutputFormat } from '../../formats/by-name.js';
import { renameEvent } from '../../formats/rename.js';
import { describeSpeaker, formatClock, toOneLine } from '../../formats/writing.js';
import { ActivityLines } from '../activity-lines.js';
import { settle } from '../batch.js';
import { startHearing } from '../hearing.js';
import { type Analysis, type JobSettings, runJob } from '../job.js';
import { complain, describeError, EXIT_INTERRUPTED, print, UsageError, warn } from '../messages.js';

/** Formats that can be written a line at a time. The others are written when the input ends. */
export const LIVE_FORMATS: OutputFormat[] = ['text', 'json', 'rttm', 'audacity'];

const NAME = 'standard input';
const UNKNOWN_FORMAT = /any other format|cannot read it as audio/;

/** Standard input, which the first Ctrl-C ends as if the sender had finished. */
function interruptibleInput(): { input: PassThrough; wasInterrupted: () => boolean } {
  if (process.stdin.isTTY) throw new UsageError('- reads audio from a pipe, but standard input is a terminal');
  const input = process.stdin.on('error', (error) => input.destroy(error)).pipe(new PassThrough()) as PassThrough;
  let interrupted = false;
  const interrupt = (): void => {
    interrupted = true;
    process.exitCode = EXIT_INTERRUPTED;
    process.stdin.unpipe(input).destroy();
    input.end();
  };
  process.once('SIGINT', interrupt);
  input.on('close', () => process.stdin.destroy());
  return { input, wasInterrupted: () => interrupted };
}

function describeEvent(event: Exclude<DetectorEvent, { type: 'score' }>): string {
  const speaker = describeSpeaker(event);
  if (event.type === 'start') return `${formatClock(event.time)}  start    ${speaker}`;
  if (event.type === 'segment' || event.type === 'overlap') {
    return `${formatClock(event.start)}  ${event.type}  ${speaker} until ${formatClock(event.end)}`;
  }
  return `${formatClock(event.time)}  change   ${toOneLine(event.previous)} -> ${speaker}, score ${event.score.toFixed(2)}`;
}

function formatEvent(event: DetectorEvent, format: OutputFormat, recording: string): string {
  if (event.type === 'score') return '';
  if (format === 'json') return `${JSON.stringify(event)}\n`;
  if (format === 'text') return `${describeEvent(event)}\n`;
  return event.type === 'segment' ? formatDetection({ changes: [], segments: [event] }, format, { recording }) : '';
}

/** Returns a listener that renames events, and drops the changes and overlaps between labels that share a name. */
function renaming(names: ReadonlyMap<string, string>, listener: (event: DetectorEvent) => void): typeof listener {
  let holder: string | undefined;
  return (original) => {
    if (original.type === 'score') return;
    const event = renameEvent(original, names);
    if (event.type === 'start') holder = event.speaker;
    if (event.speaker !== holder || event.type === 'start' || event.type === 'segment') listener(event);
  };
}

/** Prints the events of standard input as they happen. Returns the voices heard, if the settings ask for them. */
export async function printLive(
  settings: JobSettings,
  format: OutputFormat,
  recording: string,
): Promise<VoiceProfile[] | undefined> {
  const { raw, names = new Map<string, string>(), keepsVoices } = settings;
  const { input, wasInterrupted } = interruptibleInput();
  const rttmLines = new ActivityLines((line) => print(formatEvent({ type: 'segment', ...line }, format, recording)));
  const printEvent = (event: DetectorEvent): void => {
    if (format === 'rttm') return rttmLines.push(event);
    const line = formatEvent(event, format, recording);
    if (line) print(line);
  };
  let detector: SpeakerChangeDetector | undefined;
  try {
    const hearing = await startHearing(input, settings, (text) => wasInterrupted() || warn(NAME, text));
    detector = hearing.detector;
    onAnyEvent(detector, renaming(names, printEvent));
    await hearing.run(() => rttmLines.settle(hearing.detector.settledUntil));
  } catch (error) {
    const hint =
      detector || raw || !UNKNOWN_FORMAT.test(describeError(error))
        ? ''
        : '; samples without a header need --raw and --rate';
    if (!wasInterrupted()) complain(describeError(error) + hint, NAME);
  } finally {
    detector?.end();
    rttmLines.settle(Infinity);
    input.destroy();
  }
  return keepsVoices ? detector?.voices() : undefined;
}

/** Yields the result for all of standard input. */
export async function* analyseStandardInput(settings: JobSettings): AsyncGenerator<Analysis & { index: number }> {
  const { input, wasInterrupted } = interruptibleInput();
  const outcome = await runJob({ ...settings, input });
  // Ctrl-C cuts the audio short on purpose.
  const analysis = wasInterrupted() ? outcome.analysis : settle(NAME, outcome);
  input.destroy();
  if (analysis) yield { ...analysis, index: 0 };
}
