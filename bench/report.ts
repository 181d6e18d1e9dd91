/** A figure that the project holds itself to. */
export interface Target {
  name: string;
  value: number;
  unit: string;
  must: number;
  aim?: number;
  lowerIsBetter?: boolean;
}

/** Adds a row to the closing table, unless the figure could not be measured. */
export function target(row: Target): void {
  if (!Number.isNaN(row.value)) process.send?.(row);
}

/** Three significant digits. */
export function figure(value: number): string {
  return Number.isNaN(value) ? '–' : value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

export function duration(seconds: number): string {
  if (seconds >= 3600) return `${figure(seconds / 3600)} h`;
  return seconds >= 60 ? `${figure(seconds / 60)} min` : `${seconds} s`;
}

export function printTable(title: string, headings: string[], rows: (string | number)[][]): void {
  const rule = headings.map((_, column) => (column > 0 ? '--:' : '---'));
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? figure(cell) : cell)));
  console.log(`\n### ${title}\n\n${[headings, rule, ...cells].map((row) => `| ${row.join(' | ')} |`).join('\n')}`);
}
