import { runInThisContext } from 'node:vm';

/**
 * Loads a package that exists only as an ES module. Test runners such as jest run code in a context of their own, where
 * `import()` may fail, and where the decoders do not know Node's bytes for bytes. So there Node's own `require` loads it.
 * @param load Imports it by its literal name, which bundlers can follow.
 */
export async function loadModule<Module>(name: string, load: () => Promise<Module>): Promise<Module> {
  const main: typeof globalThis = runInThisContext('globalThis');
  if (main.Object === Object) return load();
  const { createRequire } = main.process.getBuiltinModule('node:module');
  return createRequire(typeof __filename === 'string' ? __filename : import.meta.url)(name);
}
