import { collectDetection } from '../detector/detector.js';
import type { Detection, ScorePoint, Segment, VoiceProfile } from '../events.js';
import { ScoreCollector, type Waveform, WaveformCollector } from '../formats/collectors.js';
import { renameSpeakers } from '../formats/rename.js';
import { decodeOpusStretch } from '../node/decoders/opus-decoder.js';
import { AudioFileError } from '../node/errors.js';
import type { AudioSource } from '../node/source.js';
import { ChannelMixer } from '../signal/mixer.js';
import { type Hearing, type HearingSettings, openMix, startHearing } from './hearing.js';
import { describeError } from './messages.js';
import type { SecondThread } from './second-thread.js';

/** A shorter recording is done before a second thread has paid for its start. */
const LONG_SECONDS = 480;

/** What to do with each recording. */
export interface JobSettings extends HearingSettings {
  /** New names, by label. */
  names?: ReadonlyMap<string, string>;
  /** Whether to collect what a picture shows. */
  draws?: boolean;
  /** Whether to make a profile of each voice. */
  keepsVoices?: boolean;
}

/** One recording, and what to do with it. */
export interface Job extends JobSettings {
  input: AudioSource;
  /** Shared with the main thread: the seconds heard, and the share of the file read. */
  progress?: Float64Array;
}

/** All that is known of a recording. */
export interface Analysis {
  detection: Detection;
  context: { duration: number; waveform?: Waveform; scores?: ScorePoint[] };
  /** Under the labels that they had before any renaming. */
  voices?: VoiceProfile[];
  /** Set if reading stopped at damage: why. The rest then tells of the audio before it. */
  damage?: string;
}

/** A job's result, as plain data. */
export interface Outcome {
  warnings: string[];
  analysis?: Analysis;
  error?: string;
}

/** A method on its way through an open recording. */
export interface Pass extends Pick<Hearing, 'audio' | 'run'> {
  /** Decides what is left. There are scores only if the job draws. */
  end(): { detection: Detection; scores: ScoreCollector };
  voices(): VoiceProfile[];
}

/** What was found before `time`, in seconds. Some damage shows only at the end, when later audio has been heard. */
function detectionBefore(time: number, { changes, segments, overlaps }: Detection): Detection {
  const clip = (spans: Segment[]): Segment[] =>
    spans.filter(({ start }) => start < time).map((span) => ({ ...span, end: Math.min(span.end, time) }));
  return {
    changes: changes.filter((change) => change.time < time),
    segments: clip(segments),
    overlaps: clip(overlaps),
  };
}

function rename(detection: Detection, { names }: JobSettings, onWarning: (message: string) => void): Detection {
  if (!names) return detection;
  const labels = new Set([...detection.segments, ...detection.overlaps].map(({ speaker }) => speaker));
  const missing = [...names.keys()].filter((label) => !labels.has(label));
  if (missing.length > 0) onWarning(`--names renames ${missing.join(', ')}, but no speaker has such a label`);
  return renameSpeakers(detection, names);
}

async function startPass(job: Job, onWarning: (message: string) => void, thread?: SecondThread): Promise<Pass> {
  const settings = { ...job, decodeStretch: thread?.share('decodeStretch', decodeOpusStretch) };
  if (thread && job.recipe.name === 'neural' && !job.recipe.byChannel) {
    const { passOnTwoThreads } = await import('./two-threads.js');
    return passOnTwoThreads(await openMix(job.input, settings, onWarning), job, thread);
  }
  const { audio, detector, run } = await startHearing(job.input, settings, onWarning);
  const detection = collectDetection(detector);
  const scores = new ScoreCollector();
  if (job.draws) detector.on('score', (point) => scores.push(point));
  const end: Pass['end'] = () => {
    detector.end();
    return { detection, scores };
  };
  return { audio, run, end, voices: () => detector.voices() };
}

async function analyse(job: Job, onWarning: (message: string) => void, thread?: SecondThread): Promise<Analysis> {
  const { draws, keepsVoices, progress, startTime = 0 } = job;
  const { audio, run, end, voices } = await startPass(job, onWarning, thread);
  const waveform = draws ? new WaveformCollector(audio.sampleRate) : undefined;
  const mixer = new ChannelMixer();
  let damage: AudioFileError | undefined;
  try {
    await run((channels) => {
      waveform?.push(mixer.mix(channels));
      progress?.set([audio.seconds, audio.progress ?? 0]);
      if (audio.seconds / (audio.progress || 1) > LONG_SECONDS) thread?.start();
    });
  } catch (error) {
    if (!(error instanceof AudioFileError) || audio.seconds === 0) throw error;
    damage = error;
  }
  const { detection, scores } = end();
  const seconds = Math.min(audio.seconds, damage?.time ?? Infinity);
  const duration = startTime + seconds;
  return {
    detection: rename(damage ? detectionBefore(duration, detection) : detection, job, onWarning),
    context: { duration, waveform: waveform?.summary(), scores: draws ? scores.points() : undefined },
    voices: keepsVoices ? voices() : undefined,
    damage: damage && `${damage.message}; only the first ${seconds.toFixed(1)} s were analysed`,
  };
}

/** Finds the changes in one recording, on this thread and perhaps a second one. */
export async function runJob(job: Job, thread?: SecondThread): Promise<Outcome> {
  const warnings: string[] = [];
  try {
    const analysis = await analyse(job, (message) => warnings.push(message), thread);
    return { warnings, analysis, error: analysis.damage };
  } catch (error) {
    return { warnings, error: describeError(error) };
  }
}
