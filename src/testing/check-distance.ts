import * as fc from 'fast-check';
import { checkChoice, checkInteger, checkNumber, checkOptions, describeValue } from '../checks.js';
import { createRandom } from '../models/random.js';
import { checkFunction } from '../signal/check-function.js';
import { arbitraryFrames, type ArbitraryFramesOptions } from './arbitraries.js';
import { CheckError } from './check-error.js';
import { type Distance, DISTANCE_LAWS, type DistanceLaw, LAWS } from './distance-laws.js';
import { findFailure } from './search.js';

/** Options of {@link checkDistance}. */
export interface DistanceCheckOptions extends ArbitraryFramesOptions {
  /** The laws that the distance claims. */
  laws: readonly DistanceLaw[];
  /** By how much two values may differ: relative to their size, or absolutely below 1. The default is 1e-6. */
  tolerance?: number;
  /** The number of random inputs for each law. The default is 100. */
  runs?: number;
  /** Chooses the inputs. The default is 1. */
  seed?: number;
}

/** A longer counterexample is left to the error's property. */
const LONGEST_SHOWN = 600;

function describeSets(sets: number[][][]): string {
  const text = JSON.stringify(sets);
  if (text.length <= LONGEST_SHOWN) return `The sets of frames are ${text}.`;
  return `The error's counterexample holds the sets, of ${sets.map(({ length }) => length).join(' and ')} frames.`;
}

/**
 * Tests a distance against the laws that it claims, on random sets of frames. Every distance must also be finite, and
 * pure: it leaves its arguments alone and gives the same value each time. The invariances and `positiveOnDifferent`
 * are tried on well-conditioned sets only, because a variance floor rightly breaks them elsewhere.
 * @param distance The function under test.
 * @param options The laws, and how the inputs are made.
 * @throws {@link CheckError} for the first law that is broken, with a counterexample.
 * @example
 * ```ts
 * import { mahalanobisDistance } from 'speaker-change/distances';
 * import { checkDistance } from 'speaker-change/testing';
 *
 * checkDistance(mahalanobisDistance, { laws: ['symmetric', 'zeroOnEqual', 'nonNegative', 'scaleInvariant'] });
 * ```
 */
export function checkDistance(distance: Distance, options: DistanceCheckOptions): void {
  checkFunction('distance', distance);
  checkOptions('checkDistance', options, [
    'laws',
    'tolerance',
    'runs',
    'seed',
    'dimension',
    'conditioning',
    'minFrames',
  ]);
  const { laws, dimension, conditioning, minFrames } = options;
  if (!Array.isArray(laws)) {
    throw new TypeError(`laws must be an array of ${DISTANCE_LAWS.join(', ')}, got ${describeValue(laws)}`);
  }
  const claimed = laws.map((law) => checkChoice('each law', law, DISTANCE_LAWS));
  const tolerance = checkNumber('tolerance', options.tolerance ?? 1e-6, 0, 1);
  const numRuns = checkInteger('runs', options.runs ?? 100, 1, 1e9);
  const seed = checkInteger('seed', options.seed ?? 1, 0, 2 ** 31 - 1);
  const isAtMost = (value: number, limit: number): boolean => value <= limit + tolerance * Math.max(1, Math.abs(limit));

  for (const name of ['finite', 'pure', ...claimed] as const) {
    const { arity, needsWellConditioned, fault } = LAWS[name];
    const frames = arbitraryFrames({
      dimension,
      minFrames,
      conditioning: needsWellConditioned ? 'well' : conditioning,
    });
    const inputs = fc.tuple(...Array.from({ length: arity }, () => frames));
    const failure = findFailure(fc.tuple(inputs, fc.nat()), { numRuns, seed }, ([given, transformSeed]) => {
      const sets = given.map((set) => set.map((frame) => [...frame]));
      const found = fault({ distance, sets, random: createRandom(transformSeed), isAtMost });
      if (found) throw new CheckError(found, name);
    });
    if (!failure) continue;
    const [[sets], error] = [failure.input, failure.error];
    const [problem, thrown] = error instanceof CheckError ? [error.message] : [`it threw ${error}`, { cause: error }];
    throw new CheckError(
      `the distance breaks the law "${name}": ${problem}. ${describeSets(sets)}`,
      name,
      sets,
      thrown,
    );
  }
}
