#!/usr/bin/env node
import { CommanderError } from 'commander';
import { restartIfAddressesAreLimited } from './address-space.js';
import { tuneEngine } from './engine.js';
import { complain, EXIT_FAILED, EXIT_USAGE, UsageError } from './messages.js';
import { createProgram } from './program.js';

await restartIfAddressesAreLimited();
tuneEngine();

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') complain(error, 'standard output');
  process.exit();
});
process.stderr.on('error', () => undefined);
process.on('uncaughtException', (error) => {
  complain(error);
  process.exit(EXIT_FAILED);
});

try {
  await createProgram(new URL('./worker.js', import.meta.url).href).parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
  else complain(error);
  if (error instanceof UsageError) process.exitCode = EXIT_USAGE;
}
