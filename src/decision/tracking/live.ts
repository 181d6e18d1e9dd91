import type { Reporter } from '../../method.js';
import { judge } from '../../models/neural/judge.js';
import { Labels } from './labels.js';
import { likeness } from './likeness.js';
import { SegmentReporter } from './segments.js';
import { Tracker } from './tracker.js';
import type { TickSink, TrackingOptions } from './tracking.js';
import { TUNED } from './tuned.js';
import type { Voice } from './voice.js';

/** The log odds between the lowest and the highest sensitivity. */
const SENSITIVITY_SPAN = 6;
/** The ticks of speech, 2 s, that a voice noticed late must have before it is compared with the one reported. */
const PROBATION = 25;

/**
 * Reports on each tick once `ahead` ticks, itself included, have been heard. When the tracker corrects itself late,
 * the right moment has passed, and the voice may only be in another mood. So the label follows only if it is clearly
 * somebody else.
 */
export function trackLive(ahead: number, options: TrackingOptions, report: Reporter): TickSink {
  const labels = new Labels(options.named);
  const segments = new SegmentReporter(report);
  const caution = SENSITIVITY_SPAN * (0.5 - options.sensitivity);
  const odds = { dueOdds: TUNED.dueOdds + caution, lateOdds: TUNED.lateOdds + Math.max(0, caution) };
  let reported: Voice | undefined;
  let label: string | undefined;
  const shouldReport = (voice: Voice): boolean => {
    if (!reported) return true;
    if (voice === reported.resolved) return false;
    if (tracker.changed) return tracker.timely;
    return tracker.past.turnTicks >= PROBATION && likeness(voice.sum, reported.resolved.sum) < TUNED.clearlyOther;
  };
  const settings = { ...odds, ahead, novelty: TUNED.novelty, speakers: options.speakers, judge };
  const tracker: Tracker = new Tracker(settings, (index) => {
    const voice = tracker.spoken ? tracker.voice : undefined;
    if (voice && shouldReport(voice)) {
      reported = voice;
      label = labels.labelOf(voice, tracker.foresee(voice));
    }
    segments.push(index, voice && label, tracker.changeOdds);
  });
  return {
    push: (tick) => tracker.push(tick),
    end(): void {
      tracker.end();
      segments.end();
    },
  };
}
