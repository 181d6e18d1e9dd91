import { ActivityFeatures } from './activity-features.js';
import { ACTIVITY_LAYERS, ACTIVITY_WEIGHTS } from './activity.generated.js';
import type { Path } from './alignment.js';
import { featureWriter } from './feature-table.js';
import type { FrameLog } from './frame-log.js';
import type { MergeEvidence } from './merge-evidence.js';
import { MERGE_FEATURES } from './merge-features.js';
import { MERGE_LAYERS, MERGE_WEIGHTS } from './merge.generated.js';
import { Network } from './network.js';

/** What is decided about one frame, as log-odds. */
export interface Activity {
  /** That anybody speaks. */
  readonly speech: number;
  /** That the speaker who holds the floor and their rival both speak. */
  readonly overlap: number;
  /** That, of those two, it is the holder who speaks, if only one does. */
  readonly holder: number;
  /** That the speaker changes within half a second. */
  readonly change: number;
}

/** The decoder's learned decisions. Training and tests put others in their place. */
export interface Decisions {
  /** The log-odds that two clusters are one speaker. */
  merge(evidence: MergeEvidence): number;
  activity(frames: FrameLog, path: Path, index: number, rival: number): Activity;
}

let shared: Decisions | undefined;

/** The shipped networks, which all streams share. */
export function learnedDecisions(): Decisions {
  if (shared) return shared;
  const mergeNetwork = new Network(MERGE_LAYERS, MERGE_WEIGHTS);
  const writeMergeFeatures = featureWriter(MERGE_FEATURES);
  const activityNetwork = new Network(ACTIVITY_LAYERS, ACTIVITY_WEIGHTS);
  const activityFeatures = new ActivityFeatures();
  return (shared = {
    merge(evidence) {
      writeMergeFeatures(evidence, mergeNetwork.inputs[0]);
      mergeNetwork.run();
      return mergeNetwork.outputs[0][0];
    },
    activity(frames, path, index, rival) {
      activityFeatures.write(frames, path, index, rival, activityNetwork.inputs[0]);
      activityNetwork.run();
      const output = activityNetwork.outputs[0];
      return { speech: output[0], overlap: output[1], holder: output[2], change: output[3] };
    },
  });
}
