import { listAll } from '../../src/cli/inputs.js';
import { type Method, type ScorePoint, type Segment, SpeakerChangeDetector } from '../../src/core.js';
import { readAudio, readLabels } from '../../src/node/index.js';
import { pairLabels, setOf } from '../../src/node/labelled.js';
import { resample } from '../../src/signal/index.js';

/** A labelled recording, held in memory at the two rates that the methods use. */
export interface Recording {
  set: string;
  reference: Segment[];
  seconds: number;
  audio: Record<number, Float32Array>;
}

/** What one method made of one recording. */
export interface Run {
  recording: Recording;
  segments: Segment[];
  scores: ScorePoint[];
}

export async function readRecordings(folders: string[]): Promise<Recording[]> {
  const recordings: Recording[] = [];
  const contents = await listAll(folders);
  for (const { audio: file, labels } of contents.flatMap((found) => pairLabels(found))) {
    if (labels === undefined) throw new Error(`${file} has no RTTM or Audacity label file of its name`);
    const reference = await readLabels(labels);
    const { samples, sampleRate: inputRate } = await readAudio(file);
    const audio = [8000, 16_000].map((outputRate) => [outputRate, resample(samples, { inputRate, outputRate })]);
    const seconds = samples.length / inputRate;
    recordings.push({ set: setOf(file), reference, seconds, audio: Object.fromEntries(audio) });
  }
  return recordings;
}

export function run(method: Method, recording: Recording): Run {
  const result: Run = { recording, segments: [], scores: [] };
  const detector = new SpeakerChangeDetector({ sampleRate: method.sampleRate, method })
    .on('segment', (segment) => result.segments.push(segment))
    .on('score', (point) => result.scores.push(point));
  detector.push(recording.audio[method.sampleRate]);
  detector.end();
  return result;
}
