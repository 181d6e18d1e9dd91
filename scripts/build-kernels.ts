// Compiles each src/**/NAME.as.ts that exports a function into NAME.generated.ts.
// Usage: npm run kernels -- [--check] [part of a path]
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import { parseArgs } from 'node:util';
import asc from 'assemblyscript/asc';

const COMPILER_FLAGS = [
  '--enable',
  'simd',
  '--runtime',
  'stub',
  '--use',
  'abort=',
  '--noAssert',
  '--importMemory',
  '-O3',
];

async function compile(path: string): Promise<Uint8Array> {
  let binary: Uint8Array = new Uint8Array();
  const { error, stderr } = await asc.main([path, '--outFile', 'kernel.wasm', ...COMPILER_FLAGS], {
    writeFile: (_name, contents) => void (binary = contents as Uint8Array),
  });
  if (error) throw new Error(`${path} does not compile:\n${stderr}`);
  return binary;
}

/** The TypeScript signatures of the functions that an AssemblyScript source exports. */
function signatures(source: string): string[] {
  return [...source.matchAll(/^export function (\w+)\(([^)]*)\): (\w+)/gm)].map(([, name, parameters, result]) => {
    const typed = [...parameters.matchAll(/(\w+):/g)].map(([, parameter]) => `${parameter}: number`);
    return `  ${name}(${typed.join(', ')}): ${result === 'void' ? 'void' : 'number'};`;
  });
}

function generate(path: string, functions: string[], binary: Uint8Array): string {
  const helper = posix.join(...relative(dirname(path), 'src').split(sep), 'wasm.js');
  return `// Made from ${basename(path)} by \`npm run kernels\`. Do not edit.
import { kernelFactory, type KernelMemory } from '${helper}';

export interface Kernel extends KernelMemory {
${functions.join('\n')}
}

export const createKernel = /* @__PURE__ */ kernelFactory<Kernel>(
  '${Buffer.from(binary).toString('base64')}',
);
`;
}

const { values, positionals } = parseArgs({ options: { check: { type: 'boolean' } }, allowPositionals: true });
for (const name of readdirSync('src', { recursive: true, encoding: 'utf8' })) {
  const path = join('src', name);
  if (!path.endsWith('.as.ts') || !path.includes(positionals[0] ?? '')) continue;
  const functions = signatures(readFileSync(path, 'utf8'));
  if (functions.length === 0) continue;
  const target = path.replace(/\.as\.ts$/, '.generated.ts');
  const text = generate(path, functions, await compile(path));
  if (existsSync(target) && readFileSync(target, 'utf8') === text) continue;
  if (values.check) throw new Error(`${target} is out of date: run \`npm run kernels\``);
  writeFileSync(target, text);
  console.log(`wrote ${target}`);
}
