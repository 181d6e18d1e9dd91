import { InvalidArgumentError } from 'commander';
import { speakerLabel } from '../method.js';

/** Splits at each `separator` that has no backslash before it. Escapes stay in the parts. */
function splitUnescaped(text: string, separator: string): string[] {
  const parts = [''];
  for (const token of text.match(/\\[,=\\]|[^]/g) ?? []) {
    if (token === separator) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts;
}

/** Parses `--names`: `Ada,Grace` for S1 and S2, or `S2=Grace`. It adds to the names of an earlier `--names`. */
export function parseNames(text: string, earlier: ReadonlyMap<string, string> = new Map()): Map<string, string> {
  const names = new Map(earlier);
  for (const item of splitUnescaped(text, ',')) {
    const parts = splitUnescaped(item, '=').map((part) => part.replace(/\\([,=\\])/g, '$1').trim());
    if (parts.length > 2 || parts.includes('')) {
      throw new InvalidArgumentError(
        'It must be like Ada,Grace or S2=Grace; in a name, write \\, and \\= for , and =.',
      );
    }
    const [label, name] = parts.length === 2 ? parts : [speakerLabel(names.size), parts[0]];
    if (names.has(label)) throw new InvalidArgumentError(`It names ${label} twice.`);
    names.set(label, name);
  }
  return names;
}
