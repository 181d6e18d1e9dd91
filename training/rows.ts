import { openSync, writeSync } from 'node:fs';

/** Returns a function that writes one row: a network's inputs, then the answers. */
export function rowWriter(
  path: string,
  inputs: number,
): (fill: (row: Float32Array) => void, answers: (number | boolean)[]) => void {
  const file = openSync(path, 'w');
  let row: Float32Array | undefined;
  return (fill, answers) => {
    row ??= new Float32Array(inputs + answers.length);
    fill(row);
    row.set(answers.map(Number), inputs);
    writeSync(file, row);
  };
}
