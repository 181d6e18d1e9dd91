/**
 * An error that callers handle. `instanceof` goes by its name, because a program can hold several copies of a class:
 * the root and the subpaths are built apart, and so are ESM and CommonJS.
 */
export class NamedError extends Error {
  /** Spelled out, since a minifier renames classes. */
  protected static readonly errorName: string;

  constructor(message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = new.target.errorName;
  }

  /**
   * Makes `instanceof` compare names.
   * @param value What is being tested.
   */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return (value as Error | undefined)?.name === this.errorName;
  }
}
