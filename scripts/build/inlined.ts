// The packages that the build copies in, which are therefore devDependencies. Importing them would slow start-up.
import { readdirSync, readFileSync } from 'node:fs';

export const INLINED = ['entities', 'eventemitter3', 'fft.js', 'ml-matrix'];

/** Its entry is one CommonJS file. From its source, only what is used comes along. */
export const INLINED_ALIASES = { 'ml-matrix': './node_modules/ml-matrix/src/index.js' };

/** The licence of each package that these files come from. Some state theirs only in the README. */
export function licences(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name)) ?? 'README.md';
    const text = readFileSync(`${folder}/${file}`, 'utf8');
    const start = text.search(/^Copyright/m);
    if (start < 0) throw new Error(`found no licence in ${folder}`);
    return `${folder.split('node_modules/').at(-1)}\n\n${text
      .slice(start)
      .replace(/^\[\w+\]: .*$/gm, '')
      .trim()}`;
  });
  return `This build includes:\n\n${notices.join('\n\n')}\n`;
}
