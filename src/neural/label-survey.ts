import type { CepstrumLog } from './cepstrum-log.js';
import { createStatistics, MOST_FRAMES, supervectorOf } from './supervector.js';
import type { VoiceStatistics } from './voice-statistics.js';

interface Tally {
  readonly statistics: VoiceStatistics;
  /** How many frames it has counted, and how many it had when its supervector was made. */
  frames: number;
  described: number;
  supervector?: Float32Array;
}

/**
 * Follows the voice behind each label of a live stream, so that names can rest on supervectors there too. The work is
 * spread over the frames, since an AudioWorklet has no time to do it at once.
 */
export class LabelSurvey {
  private readonly tallies = new Map<number, Tally>();

  constructor(private readonly cepstra: CepstrumLog) {}

  /** Notes that a frame was given this label. */
  hear(label: number, index: number): void {
    const tally = this.tallies.get(label) ?? { statistics: createStatistics(), frames: 0, described: 0 };
    this.tallies.set(label, tally);
    if (tally.frames === MOST_FRAMES || !this.cepstra.has(index)) return;
    tally.frames++;
    this.cepstra.addTo(index, tally.statistics.moments);
    this.cepstra.addTo(index, tally.statistics);
  }

  forget(label: number): void {
    this.tallies.delete(label);
  }

  keepOnly(labels: ReadonlySet<number>): void {
    for (const label of this.tallies.keys()) if (!labels.has(label)) this.forget(label);
  }

  supervectorOf(label: number | undefined): Float32Array | undefined {
    const tally = this.tallies.get(label ?? -1);
    if (tally && tally.described < tally.frames) {
      tally.described = tally.frames;
      tally.supervector = supervectorOf(tally.statistics);
    }
    return tally?.supervector;
  }
}
