import { collectDetection } from '../detector/detector.js';
import type { Detection, ScorePoint, Segment, VoiceProfile } from '../events.js';
import { ScoreCollector, type Waveform, WaveformCollector } from '../formats/collectors.js';
import { renameSpeakers } from '../formats/rename.js';
import { AudioFileError } from '../node/errors.js';
import type { AudioSource } from '../node/source.js';
import { ChannelMixer } from '../signal/mixer.js';
import { type HearingSettings, startHearing } from './hearing.js';
import { describeError } from './messages.js';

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

async function analyse(job: Job, onWarning: (message: string) => void): Promise<Analysis> {
  const { input, draws, keepsVoices, progress, startTime = 0 } = job;
  const { audio, detector, run } = await startHearing(input, job, onWarning);
  const heard = collectDetection(detector);
  const [waveform, scores] = draws ? [new WaveformCollector(audio.sampleRate), new ScoreCollector()] : [];
  if (scores) detector.on('score', (point) => scores.push(point));
  const mixer = new ChannelMixer();
  let damage: AudioFileError | undefined;
  try {
    await run((channels) => {
      waveform?.push(mixer.mix(channels));
      progress?.set([audio.seconds, audio.progress ?? 0]);
    });
  } catch (error) {
    if (!(error instanceof AudioFileError) || audio.seconds === 0) throw error;
    damage = error;
  }
  detector.end();
  const seconds = Math.min(audio.seconds, damage?.time ?? Infinity);
  const duration = startTime + seconds;
  return {
    detection: rename(damage ? detectionBefore(duration, heard) : heard, job, onWarning),
    context: { duration, waveform: waveform?.summary(), scores: scores?.points() },
    voices: keepsVoices ? detector.voices() : undefined,
    damage: damage && `${damage.message}; only the first ${seconds.toFixed(1)} s were analysed`,
  };
}

/** Finds the changes in one recording, on this thread. */
export async function runJob(job: Job): Promise<Outcome> {
  const warnings: string[] = [];
  try {
    const analysis = await analyse(job, (message) => warnings.push(message));
    return { warnings, analysis, error: analysis.damage };
  } catch (error) {
    return { warnings, error: describeError(error) };
  }
}
