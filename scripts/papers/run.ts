import { type Method, type ScorePoint, type Segment, SpeakerChangeDetector } from '../../src/core.js';

/** What one method made of one labelled recording. */
export interface Run {
  reference: Segment[];
  segments: Segment[];
  scores: ScorePoint[];
}

/** For each variant by name, a run on each recording. */
export type Runs = Map<string, Run[]>;

/** Decodes a recording once, and runs every variant on it. */
export async function addRuns(
  runs: Runs,
  variants: Map<string, Method>,
  recording: { sampleRate: number; audio: AsyncIterable<Float32Array>; reference: Segment[] },
): Promise<void> {
  const { sampleRate, audio, reference } = recording;
  const detectors = [...variants].map(([name, method]) => {
    const run: Run = { reference, segments: [], scores: [] };
    runs.set(name, [...(runs.get(name) ?? []), run]);
    return new SpeakerChangeDetector({ sampleRate, method })
      .on('segment', (segment) => run.segments.push(segment))
      .on('score', (point) => run.scores.push(point));
  });
  for await (const chunk of audio) for (const detector of detectors) detector.push(chunk);
  for (const detector of detectors) detector.end();
}
