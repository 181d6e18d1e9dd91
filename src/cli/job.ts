import { collectDetection, SpeakerChangeDetector } from '../detector/detector.js';
import type { Detection, ScorePoint } from '../events.js';
import { ScoreCollector, type Waveform, WaveformCollector } from '../formats/collectors.js';
import { openAudio, type ReadOptions } from '../node/open-audio.js';
import type { AudioSource } from '../node/source.js';
import { discardSamples } from './garbage.js';
import { describeError } from './messages.js';
import { loadFactory, type MethodRecipe } from './method.js';

/** What to do with each recording. */
export interface JobSettings extends Pick<ReadOptions, 'channel' | 'raw'> {
  recipe: MethodRecipe;
  /** Whether to collect what a picture shows. */
  draws?: boolean;
}

export interface Job extends JobSettings {
  input: AudioSource;
  /** Shared with the main thread: the seconds heard, and the share of the file read. */
  progress?: Float64Array;
}

/** All that is known of a recording. */
export interface Analysis {
  detection: Detection;
  context: { duration: number; waveform?: Waveform; scores?: ScorePoint[] };
}

/** A job's result, as plain data. */
export interface Outcome {
  warnings: string[];
  analysis?: Analysis;
  error?: string;
}

async function analyse(job: Job, onWarning: (message: string) => void): Promise<Analysis> {
  const { input, recipe, channel, raw, draws, progress } = job;
  const method = (await loadFactory(recipe.name))(recipe.options);
  const audio = await openAudio(input, { channel, raw, onWarning });
  const detector = new SpeakerChangeDetector({ sampleRate: audio.sampleRate, method });
  const detection = collectDetection(detector);
  const [waveform, scores] = draws ? [new WaveformCollector(audio.sampleRate), new ScoreCollector()] : [];
  if (scores) detector.on('score', (point) => scores.push(point));
  for await (const chunk of audio) {
    detector.push(chunk);
    waveform?.push(chunk);
    discardSamples(chunk.length);
    progress?.set([audio.seconds, audio.progress ?? 0]);
  }
  detector.end();
  return { detection, context: { duration: audio.seconds, waveform: waveform?.summary(), scores: scores?.points() } };
}

/** Finds the changes in one recording, on this thread. */
export async function runJob(job: Job): Promise<Outcome> {
  const warnings: string[] = [];
  try {
    return { warnings, analysis: await analyse(job, (message) => warnings.push(message)) };
  } catch (error) {
    return { warnings, error: describeError(error) };
  }
}
