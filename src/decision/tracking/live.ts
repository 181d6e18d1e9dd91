import type { Reporter } from '../../method.js';
import { judge } from '../../models/neural/judge.js';
import { Labels } from './labels.js';
import { SegmentReporter } from './segments.js';
import { Tracker } from './tracker.js';
import type { TickSink, TrackingOptions } from './tracking.js';
import { TUNE } from './tune.js';

/** Reports on each tick once `ahead` ticks, itself included, have been heard. */
export function trackLive(
  ahead: number,
  { sensitivity, speakers, named }: TrackingOptions,
  report: Reporter,
): TickSink {
  const labels = new Labels(named);
  const segments = new SegmentReporter(report);
  const threshold = TUNE.threshold + 5 * (0.5 - sensitivity);
  let label: string | undefined;
  const tracker: Tracker = new Tracker(
    { ahead, threshold, late: TUNE.late, novelty: TUNE.novelty, speakers, judge },
    (index) => {
      // A turn keeps the label that it began with, since another would read as a change.
      if (tracker.changed && tracker.voice) label = labels.labelOf(tracker.voice, tracker.foreseenSum());
      segments.push(index, tracker.spoken ? label : undefined, tracker.changeLogit);
    },
  );
  return {
    push: (tick) => tracker.push(tick),
    end(): void {
      tracker.end();
      segments.end();
    },
  };
}
