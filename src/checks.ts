/** How a refused value is shown in an error. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

function describeRange(min: number, max: number): string {
  if (max < Number.MAX_VALUE) return `from ${min} to ${max}`;
  const kind = max === Infinity ? 'a number' : 'a finite number';
  if (min <= -Number.MAX_VALUE) return kind;
  return min === Number.MIN_VALUE ? `${kind} above 0` : `${kind} of ${min} or more`;
}

/** Returns `value` if it is a number from `min` to `max`. */
export function checkNumber(name: string, value: unknown, min: number, max: number): number {
  if (typeof value !== 'number') throw new TypeError(`${name} must be a number, got ${describeValue(value)}`);
  if (!(value >= min && value <= max)) throw new RangeError(`${name} must be ${describeRange(min, max)}, got ${value}`);
  return value;
}

/** Returns `value` if it is a whole number from `min` to `max`. */
export function checkInteger(name: string, value: unknown, min: number, max: number): number {
  const number = checkNumber(name, value, min, max);
  if (!Number.isInteger(number)) throw new RangeError(`${name} must be a whole number, got ${number}`);
  return number;
}

/** Returns `value` if it is one of `choices`. */
export function checkChoice<const T>(name: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw new RangeError(`${name} must be one of ${choices.join(', ')}, got ${describeValue(value)}`);
}

/** Refuses all but an object whose keys are `known`. An `undefined` value sets nothing; `null` suits no option. */
export function checkOptions(owner: string, options: unknown, known: readonly string[]): void {
  if (describeValue(options) !== 'Object') {
    throw new TypeError(`${owner} takes an options object, got ${describeValue(options)}`);
  }
  for (const [key, value] of Object.entries(options as object)) {
    if (value !== undefined && !known.includes(key)) {
      throw new TypeError(`${owner} has no option "${key}"; it takes ${known.join(', ')}`);
    }
    if (value === null) throw new TypeError(`${key} must not be null; leave it out for the default`);
  }
}
