import { collectDetection, SpeakerChangeDetector } from '../detector/detector.js';
import type { Detection, ScorePoint, Segment } from '../events.js';
import { ScoreCollector, type Waveform, WaveformCollector } from '../formats/collectors.js';
import { AudioFileError } from '../node/errors.js';
import { openAudio, type ReadOptions } from '../node/open-audio.js';
import type { AudioSource } from '../node/source.js';
import { discardSamples } from './garbage.js';
import { describeError } from './messages.js';
import { loadFactory, type MethodRecipe } from './method.js';

/** What to do with each recording. */
export interface JobSettings extends Pick<ReadOptions, 'channel' | 'track' | 'raw'> {
  recipe: MethodRecipe;
  /** Whether to collect what a picture shows. */
  draws?: boolean;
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

async function analyse(job: Job, onWarning: (message: string) => void): Promise<Analysis> {
  const { input, recipe, channel, track, raw, draws, progress } = job;
  const method = (await loadFactory(recipe.name))(recipe.options);
  const audio = await openAudio(input, { channel, track, raw, onWarning });
  const detector = new SpeakerChangeDetector({ sampleRate: audio.sampleRate, method });
  const detection = collectDetection(detector);
  const [waveform, scores] = draws ? [new WaveformCollector(audio.sampleRate), new ScoreCollector()] : [];
  if (scores) detector.on('score', (point) => scores.push(point));
  let damage: AudioFileError | undefined;
  try {
    for await (const chunk of audio) {
      detector.push(chunk);
      waveform?.push(chunk);
      discardSamples(chunk.length);
      progress?.set([audio.seconds, audio.progress ?? 0]);
    }
  } catch (error) {
    if (!(error instanceof AudioFileError) || audio.seconds === 0) throw error;
    damage = error;
  }
  detector.end();
  const duration = Math.min(audio.seconds, damage?.time ?? Infinity);
  const context = { duration, waveform: waveform?.summary(), scores: scores?.points() };
  if (!damage) return { detection, context };
  const message = `${damage.message}; only the first ${duration.toFixed(1)} s were analysed`;
  return { detection: detectionBefore(duration, detection), context, damage: message };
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
