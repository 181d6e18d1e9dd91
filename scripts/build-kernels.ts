// Compiles every src/**/*.as.ts into one WebAssembly module, in src/wasm/kernels.generated.ts.
// Usage: npm run kernels -- [--check]
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import asc from 'assemblyscript/asc';

const TARGET = 'src/wasm/kernels.generated.ts';
const COMPILER_FLAGS = '--enable simd --runtime stub --use abort= --noAssert --importMemory -O3'.split(' ');

async function compile(paths: string[]): Promise<Uint8Array> {
  let binary: Uint8Array = new Uint8Array();
  const { error, stderr } = await asc.main([...paths, '--outFile', 'kernels.wasm', ...COMPILER_FLAGS], {
    writeFile: (_name, contents) => void (binary = contents as Uint8Array),
  });
  if (error) throw new Error(`the kernels do not compile:\n${stderr}`);
  return binary;
}

/** The TypeScript signatures of the functions that an AssemblyScript file exports. */
function signatures(path: string): string[] {
  const exported = readFileSync(path, 'utf8').matchAll(/^export function (\w+)\(([^)]*)\): (\w+)/gm);
  return [...exported].map(([, name, parameters, result]) => {
    const typed = [...parameters.matchAll(/(\w+):/g)].map(([, parameter]) => `${parameter}: number`);
    return `  ${name}(${typed.join(', ')}): ${result === 'void' ? 'void' : 'number'};`;
  });
}

function generate(paths: string[], binary: Uint8Array): string {
  return `// Made from the *.as.ts files by \`npm run kernels\`. Do not edit.

export interface Kernels {
${paths.flatMap((path) => [`  // ${path}`, ...signatures(path)]).join('\n')}
}

export function kernelBytes(): Uint8Array<ArrayBuffer> {
  return Uint8Array.fromBase64('${binary.toBase64()}');
}
`;
}

const { values } = parseArgs({ options: { check: { type: 'boolean' } } });
const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.as.ts'))
  .map((name) => `src/${name.replaceAll('\\', '/')}`)
  .sort();
// A file that another imports is a part of it, and exports nothing to JavaScript.
const code = sources.map((path) => readFileSync(path, 'utf8')).join('');
const paths = sources.filter((path) => !code.includes(`/${basename(path, '.ts')}';`));
const text = generate(paths, await compile(paths));
if (!existsSync(TARGET) || readFileSync(TARGET, 'utf8') !== text) {
  if (values.check) throw new Error(`${TARGET} is out of date: run \`npm run kernels\``);
  writeFileSync(TARGET, text);
  console.log(`wrote ${TARGET}`);
}
