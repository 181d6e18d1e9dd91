import { COMMAND, FORMATS, measureNode, writeAudio } from '../processes.js';
import { duration, printTable } from '../report.js';
import type { Setup } from '../setup.js';
import { loadSpeech } from '../speech.js';

const METHODS = ['neural', 'ubm', 'weighted', 'bic'];

export default async function command({ short, long }: Setup): Promise<void> {
  const speech = await loadSpeech();
  for (const seconds of [short, long]) {
    const rows = FORMATS.map((format) => {
      const file = writeAudio(speech.take(seconds), format);
      return [format.name, ...METHODS.map((method) => seconds / measureNode([COMMAND, file, '--method', method]).cpu)];
    });
    const title = `The command on ${duration(seconds)}, with start-up and decoding`;
    printTable(title, ['format', ...METHODS.map((method) => `\`${method}\``)], rows);
  }
}
