// Scores the learned method, or any other, on folders of labelled recordings.
import { listAll } from '../../src/cli/inputs.js';
import { readReferences } from '../../src/cli/references.js';
import { countErrors, type Rates, ratesBySet, speakerActivity } from '../../src/evaluation/index.js';
import type { Detection, Segment } from '../../src/events.js';
import { readAudio } from '../../src/node/index.js';
import { setOf } from '../../src/node/labelled.js';
import { countDetails, detailRates } from './details.js';

/** The sets that are spliced from read speech. They flatter a method, so no mean includes them. */
export const SPLICED_SETS = ['bulletin', 'rough', 'monologue', 'nospeech'];

export interface Recording {
  readonly set: string;
  readonly reference: readonly Segment[];
  readonly samples: Float32Array;
  readonly sampleRate: number;
}

/** Each subfolder is a set of recordings, beside their RTTM files. */
export async function readRecordings(folders: string[]): Promise<Recording[]> {
  const recordings: Recording[] = [];
  for (const { file, reference } of await readReferences(await listAll(folders))) {
    recordings.push({ set: setOf(file), reference, ...(await readAudio(file)) });
  }
  return recordings;
}

export const isReal = ({ set }: { set: string }): boolean => !SPLICED_SETS.includes(set);

/** The rates of each set, and their mean over the real ones. */
export function measure(
  recordings: readonly Recording[],
  detections: readonly Detection[],
): { sets: Map<string, Rates>; mean: Rates } {
  const scored = recordings.map(({ set, reference }, i) => ({
    set,
    counts: countErrors(reference, speakerActivity(detections[i])),
  }));
  return { sets: ratesBySet(scored).sets, mean: ratesBySet(scored.filter(isReal)).mean };
}

/** Short turns, the number of speakers and overlap, pooled over the real recordings. */
export function measureDetails(
  recordings: readonly Recording[],
  detections: readonly Detection[],
): ReturnType<typeof detailRates> {
  return detailRates(
    recordings.flatMap((recording, i) =>
      isReal(recording) ? [countDetails(recording.reference, speakerActivity(detections[i]))] : [],
    ),
  );
}
