import { NamedError } from '../named-error.js';

/** What {@link checkDistance} and {@link checkMethod} throw when the code under test breaks a law or a rule. */
export class CheckError extends NamedError {
  protected static override readonly errorName = 'CheckError';

  /**
   * @param message What went wrong.
   * @param rule The name of the law or rule that was broken.
   * @param counterexample For a distance, the sets of frames that show it, made as small as fast-check could.
   * @param options Holds the error that the code under test threw, if it threw one.
   */
  constructor(
    message: string,
    /** The name of the law or rule that was broken. */
    readonly rule: string,
    /** For a distance, the sets of frames that show it, made as small as fast-check could. */
    readonly counterexample?: number[][][],
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
