import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Data that is not part of the project. Tests that need it use `describe.skipIf(!hasShared)`. */
export const sharedDir = fileURLToPath(new URL('../../shared', import.meta.url));
export const hasShared = existsSync(`${sharedDir}/eval`);
