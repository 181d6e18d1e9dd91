import { ActivityFeatures } from './activity-features.js';
import { ACTIVITY_LAYERS, ACTIVITY_WEIGHTS } from './activity.generated.js';
import type { Path } from './alignment.js';
import { perceptron } from './feature-table.js';
import type { FrameLog } from './frame-log.js';
import type { MergeEvidence } from './merge-evidence.js';
import { MERGE_FEATURES } from './merge-features.js';
import { MERGE_LAYERS, MERGE_WEIGHTS } from './merge.generated.js';
import { Network } from './network.js';
import { gatherSwitchEvidence, type SwitchQuestion } from './switch-evidence.js';
import { SWITCH_FEATURES } from './switch-features.js';
import { SWITCH_LAYERS, SWITCH_WEIGHTS } from './switch.generated.js';

/** What is decided about one frame, as log-odds. */
export interface Activity {
  /** That anybody speaks. */
  readonly speech: number;
  /** That the speaker who holds the floor and their rival both speak. */
  readonly overlap: number;
  /** That it is the holder who speaks, if only one of those two does. */
  readonly holder: number;
  /** That the speaker changes within half a second. */
  readonly change: number;
}

/** What is decided when the path's speaker is not the one who was committed last, as log-odds. */
export interface Switch {
  /** That the speaker has just changed, and that this has not been reported yet. */
  readonly due: number;
  /** That the last label is wrong for the speech to come, and the path's speaker is right. */
  readonly wrong: number;
}

/** The decoder's learned decisions. Training and tests put others in their place. */
export interface Decisions {
  /** The log-odds that two clusters are one speaker. */
  merge(evidence: MergeEvidence): number;
  activity(frames: FrameLog, path: Path, index: number, rival: number): Activity;
  switch(question: SwitchQuestion): Switch;
}

const judgeMerge = /* @__PURE__ */ perceptron(MERGE_FEATURES, MERGE_LAYERS, MERGE_WEIGHTS);
const judgeSwitch = /* @__PURE__ */ perceptron(SWITCH_FEATURES, SWITCH_LAYERS, SWITCH_WEIGHTS);
let activityNetwork: Network | undefined;

/** The decisions of the shipped networks, for one stream. */
export function learnedDecisions(): Decisions {
  const activityFeatures = new ActivityFeatures();
  return {
    merge: (evidence) => judgeMerge(evidence)[0],
    activity(frames, path, index, rival) {
      activityNetwork ??= new Network(ACTIVITY_LAYERS, ACTIVITY_WEIGHTS);
      activityFeatures.write(frames, path, index, rival, activityNetwork.inputs[0]);
      activityNetwork.run();
      const output = activityNetwork.outputs[0];
      return { speech: output[0], overlap: output[1], holder: output[2], change: output[3] };
    },
    switch(question) {
      const output = judgeSwitch(gatherSwitchEvidence(question));
      return { due: output[0], wrong: output[1] };
    },
  };
}
