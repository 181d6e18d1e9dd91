import { fileURLToPath } from 'node:url';
import type { Method, Reporter } from '../../src/core.js';
import type { DetectorEvent } from '../../src/detector/streams.js';

export { chunksOf, eventsOf, listen } from '../../src/testing/listening.js';

export const samplePath = fileURLToPath(new URL('../../examples/sample/conversation.flac', import.meta.url));

export const only = <Type extends DetectorEvent['type']>(type: Type, events: DetectorEvent[]) =>
  events.filter((event): event is Extract<DetectorEvent, { type: Type }> => event.type === type);

/** The share of `expected` times that have one of `actual` within 0.3 s. */
export const shareFound = (expected: number[], actual: number[]) =>
  expected.filter((time) => actual.some((other) => Math.abs(other - time) <= 0.3)).length / expected.length;

/** Stretches of constant value, each `[level, seconds]`. */
export const levels = (sampleRate: number, ...stretches: [number, number][]) =>
  Float32Array.from(stretches.flatMap(([level, seconds]) => Array(Math.round(seconds * sampleRate)).fill(level)));

/** A method with known answers: the speaker is the level in the middle of each 0.1 s block, and 0 is nobody. */
export function byLevel({ atEnd = false } = {}): Method {
  return {
    sampleRate: 8000,
    blockSize: 800,
    open(report: Reporter) {
      const heard: number[] = [];
      let done = 0;
      const catchUp = () => {
        for (; done < heard.length; done++) {
          const level = heard[done];
          report.score(done / 10, level);
          if (level !== (heard[done - 1] ?? 0)) {
            if (level === 0) report.stop(done / 10);
            else report.start(done / 10, `L${level}`, 0.75);
          }
          report.settle((done + 1) / 10);
        }
      };
      return {
        push(block) {
          heard.push(Math.abs(Math.round(block[block.length >> 1])));
          if (!atEnd) catchUp();
        },
        end: catchUp,
      };
    },
  };
}
