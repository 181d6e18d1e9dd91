import { checkNumber } from '../checks.js';
import type { ScannerOptions } from './frame-window.js';

/** The odds of a change at the top of the sensitivity's range. At its foot they are the inverse. */
const ODDS_AT_RANGE = 19;

/** Ties a scanner's threshold, and its confidence, to the sensitivity. */
export class Sensitivity {
  /** What the threshold is multiplied by. */
  readonly scale: number;
  private readonly steepness: number;

  constructor({ sensitivity = 0.5, sensitivityRange = 2 }: Pick<ScannerOptions, 'sensitivity' | 'sensitivityRange'>) {
    const range = checkNumber('sensitivityRange', sensitivityRange, 1.01, 1000);
    this.scale = range ** (1 - 2 * checkNumber('sensitivity', sensitivity, 0, 1));
    this.steepness = Math.log(ODDS_AT_RANGE) / Math.log(range);
  }

  /** For a value over a scaled threshold: ½ where the default sensitivity puts the threshold, whatever this one is. */
  confidence(value: number, threshold: number): number {
    return 1 / (1 + (Math.max(0, threshold) / this.scale / value) ** this.steepness);
  }
}
