import * as fc from 'fast-check';

/** An input, and what was thrown on it. */
interface Failure<T> {
  input: T;
  error: unknown;
}

/**
 * Calls `attempt` on random inputs, and returns the smallest on which it throws. The checks are synchronous, and
 * fast-check 5 reports only through a promise. It still runs a synchronous property at once, so the result is noted here.
 */
export function findFailure<T>(
  inputs: fc.Arbitrary<T>,
  { numRuns, seed }: { numRuns: number; seed: number },
  attempt: (input: T) => void,
): Failure<T> | undefined {
  let failure: Failure<T> | undefined;
  let runs = 0;
  const property = fc.property(inputs, (input) => {
    runs++;
    try {
      attempt(input);
      return true;
    } catch (error) {
      // Each failure is smaller than the one before.
      failure = { input, error };
      return false;
    }
  });
  try {
    void fc.assert(property, { numRuns, seed, noDefaultPlugins: true, noGlobalPlugins: true });
  } catch (error) {
    // Before version 5, it throws on a failure.
    if (!failure) throw error;
  }
  if (!failure && runs < numRuns) throw new Error(`fast-check tried only ${runs} of ${numRuns} inputs`);
  return failure;
}

/** As `fc.sample`, but synchronous. */
export function draw<T>(inputs: fc.Arbitrary<T>, numRuns: number, seed: number): T[] {
  const values: T[] = [];
  findFailure(inputs, { numRuns, seed }, (value) => values.push(value));
  return values;
}
