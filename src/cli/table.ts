/** Lays out rows in columns: the first to the left, the others to the right. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => rows.reduce((width, row) => Math.max(width, row[column].length), 0));
  const pad = (cell: string, column: number): string => cell[column ? 'padStart' : 'padEnd'](widths[column]);
  return rows.map((row) => `${row.map(pad).join('  ')}\n`).join('');
}
