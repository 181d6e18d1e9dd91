// The API reference: its examples, and how fully it describes the pure modules.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Application, type DeclarationReflection, ReflectionKind, type SignatureReflection } from 'typedoc';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { root, run, tool, writeFiles } from './commands.js';
import { installWithFastCheck } from './fast-check.js';

const SOURCES = readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.ts') && !name.endsWith('.generated.ts'))
  .map((path) => ({ path, text: readFileSync(join(root, 'src', path), 'utf8') }));

/** Each `@example`, with blank lines first so that an error's line number is the source's. */
const EXAMPLES = SOURCES.flatMap(({ path, text }) =>
  [...text.matchAll(/@example\b(.*?)(?=\n\s*\* @|\*\/)/gs)].map(({ 1: body, index }) => {
    const line = text.slice(0, index).split('\n').length;
    const code = /```ts\n(.*?)```/s.exec(body.replace(/^ *\* ?/gm, ''))?.[1];
    return { path, name: `${path.slice(0, -3)}.${line}`, code: code && '\n'.repeat(line + 1) + code };
  }),
);

const PURE = /^(signal|features|models|distances|decision|methods|testing)[\\/]/;

describe('the examples', () => {
  let folder: string;
  beforeAll(() => {
    const compilerOptions = {
      strict: true,
      target: 'es2025',
      module: 'nodenext',
      moduleDetection: 'force',
      rootDir: '.',
      types: ['node'],
      typeRoots: [join(root, 'node_modules/@types')],
    };
    folder = writeFiles(join(installWithFastCheck(inject('tarball'), 'reference-app'), 'examples'), {
      ...Object.fromEntries(EXAMPLES.map(({ name, code }) => [`${name}.ts`, code ?? ''])),
      'tsconfig.json': JSON.stringify({ compilerOptions }),
    });
  });

  test('are all fenced blocks of TypeScript', () => {
    expect(EXAMPLES.length).toBeGreaterThan(80);
    expect(EXAMPLES.filter(({ code }) => !code).map(({ name }) => name)).toEqual([]);
  });

  test('each compile on their own, against the installed package', () => {
    expect(run(folder, tool('tsc'), '--noEmit')).toBe('');
  });

  test('of the pure modules run, and print what their comments say', () => {
    const runnable = EXAMPLES.filter(({ path, code }) => PURE.test(path) && code && !/^declare /m.test(code));
    const script = `
      const printed = {};
      const write = console.log;
      for (const name of ${JSON.stringify(runnable.map(({ name }) => name))}) {
        printed[name] = [];
        console.log = (...values) => printed[name].push(values.join(' '));
        await import('./' + name + '.ts');
      }
      write(JSON.stringify(printed));`;
    const printed = JSON.parse(run(writeFiles(folder, { 'run.mjs': script }), tool('tsx'), 'run.mjs'));
    // What is printed stands in a comment after the call, or on a line that begins with "Prints".
    const promised = runnable.map(({ name, code = '' }) => [
      name,
      [...code.matchAll(/(?:^console\.log\(.*\); \/\/|^\/\/ Prints) (.*)$/gm)].map(([, text]) => text),
    ]);
    expect(runnable.length).toBeGreaterThan(60);
    expect(printed).toEqual(Object.fromEntries(promised));
  });
});

describe('in the pure modules', () => {
  let declarations: DeclarationReflection[];
  beforeAll(async () => {
    const options = { options: join(root, 'typedoc.json'), disableSources: false, skipErrorChecking: true };
    const project = await (await Application.bootstrap({ ...options, logLevel: 'Error' })).convert();
    const kinds = ReflectionKind.FunctionOrMethod | ReflectionKind.Constructor | ReflectionKind.Class;
    declarations = (project?.getReflectionsByKind(kinds) as DeclarationReflection[]).filter(({ sources }) => {
      const path = sources?.[0].fullFileName.split('/src/').at(-1) ?? '';
      // Audio input has its own pages in the manual.
      return PURE.test(path) && !/^signal\/(channels|pcm|mix)/.test(path);
    });
  });

  test('every parameter is described', () => {
    const parameters = declarations.flatMap(({ signatures }) => signatures ?? []).flatMap((s) => s.parameters ?? []);
    expect(parameters.length).toBeGreaterThan(200);
    expect(parameters.filter(({ comment }) => !comment).map((parameter) => parameter.getFullName())).toEqual([]);
  });

  test('every function and class has an example', () => {
    const hasExample = ({ comment }: DeclarationReflection | SignatureReflection) => comment?.getTag('@example');
    const bare = declarations
      .filter((declaration) => declaration.kindOf([ReflectionKind.Function, ReflectionKind.Class]))
      .filter((declaration) => ![declaration, ...(declaration.signatures ?? [])].some(hasExample));
    // These are thrown, and never made by a user.
    expect(bare.map(({ name }) => name).sort()).toEqual(['CheckError', 'ModelFileError']);
  });
});
