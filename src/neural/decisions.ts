import { ActivityFeatures } from './activity-features.js';
import { ACTIVITY_LAYERS, ACTIVITY_WEIGHTS } from './activity.generated.js';
import type { Path } from './alignment.js';
import { featureWriter } from './feature-table.js';
import type { FrameLog } from './frame-log.js';
import type { MergeEvidence } from './merge-evidence.js';
import { MERGE_FEATURES } from './merge-features.js';
import { MERGE_LAYERS, MERGE_WEIGHTS } from './merge.generated.js';
import { Network } from './network.js';
import { gatherSwitchEvidence, SWITCH_FEATURES, type SwitchQuestion } from './switch-features.js';
import { SWITCH_LAYERS, SWITCH_WEIGHTS } from './switch.generated.js';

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

/** What is decided when the path's speaker is not the one who was committed last, as log-odds. */
export interface Switch {
  /** That the speaker has just changed, and that this has not been reported yet. */
  readonly due: number;
  /** That the last label is wrong for the speech to come, and the path's speaker right. */
  readonly wrong: number;
}

/** The decoder's learned decisions. Training and tests put others in their place. */
export interface Decisions {
  /** The log-odds that two clusters are one speaker. */
  merge(evidence: MergeEvidence): number;
  activity(frames: FrameLog, path: Path, index: number, rival: number): Activity;
  switch(question: SwitchQuestion): Switch;
}

let shared: Decisions | undefined;

/** The shipped networks, which all streams share. */
export function learnedDecisions(): Decisions {
  if (shared) return shared;
  const mergeNetwork = new Network(MERGE_LAYERS, MERGE_WEIGHTS);
  const writeMergeFeatures = featureWriter(MERGE_FEATURES);
  const activityNetwork = new Network(ACTIVITY_LAYERS, ACTIVITY_WEIGHTS);
  const activityFeatures = new ActivityFeatures();
  const switchNetwork = new Network(SWITCH_LAYERS, SWITCH_WEIGHTS);
  const writeSwitchFeatures = featureWriter(SWITCH_FEATURES);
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
    switch(question) {
      writeSwitchFeatures(gatherSwitchEvidence(question), switchNetwork.inputs[0]);
      switchNetwork.run();
      return { due: switchNetwork.outputs[0][0], wrong: switchNetwork.outputs[0][1] };
    },
  });
}
