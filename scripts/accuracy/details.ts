// What change F1 and DER leave out: short turns, the number of speakers, and overlap.
import { joinSegments, orderSegments } from '../../src/evaluation/segments.js';
import type { Segment } from '../../src/events.js';

const STEP = 0.01;

/** Counts, which add up across recordings. */
export interface Details {
  shortRight: number;
  shortTurns: number;
  countRight: number;
  recordings: number;
  overlapShared: number;
  /** True overlap plus found overlap. */
  overlapTotal: number;
}

const step = (time: number): number => Math.round(time / STEP);
const total = (values: Uint8Array): number => values.reduce((sum, value) => sum + value, 0);
const both = (a: Uint8Array, b: Uint8Array): number => a.reduce((sum, value, i) => sum + (value & b[i]), 0);

/** For each speaker, whether they speak in each step. */
function grid(segments: readonly Segment[], length: number): Map<string, Uint8Array> {
  const rows = new Map<string, Uint8Array>();
  for (const { start, end, speaker } of segments) {
    rows.set(speaker, (rows.get(speaker) ?? new Uint8Array(length)).fill(1, step(start), step(end)));
  }
  return rows;
}

function talkers(rows: Map<string, Uint8Array>, length: number): Uint8Array {
  const counts = new Uint8Array(length);
  for (const row of rows.values()) row.forEach((value, i) => (counts[i] += value));
  return counts;
}

/** For each row, its column in the pairing that shares most, or -1. There are few speakers, so all are tried. */
function bestPairing(shared: number[][], taken: number[] = []): { sum: number; columns: number[] } {
  if (taken.length === shared.length) return { sum: 0, columns: taken };
  const row = shared[taken.length];
  const choices = [...row.keys()].filter((column) => row[column] > 0 && !taken.includes(column));
  return [...choices, -1]
    .map((column) => {
      const { sum, columns } = bestPairing(shared, [...taken, column]);
      return { sum: sum + (row[column] ?? 0), columns };
    })
    .reduce((best, pairing) => (pairing.sum > best.sum ? pairing : best));
}

export function countDetails(reference: readonly Segment[], found: readonly Segment[]): Details {
  const length = step([...reference, ...found].reduce((latest, { end }) => Math.max(latest, end), 0)) + 1;
  const [people, labels] = [grid(reference, length), grid(found, length)];
  const rows = [...labels.values()];
  const { columns } = bestPairing([...people.values()].map((person) => rows.map((row) => both(person, row))));
  const labelOf = new Map([...people.keys()].map((name, i) => [name, rows[columns[i]] as Uint8Array | undefined]));
  const [trueTalkers, foundTalkers] = [talkers(people, length), talkers(labels, length)];
  const alone = trueTalkers.map((count) => Number(count === 1));
  const shareOf = (row: Uint8Array, { start, end }: Segment): number =>
    total(row.subarray(step(start), step(end))) / (step(end) - step(start));
  const short = joinSegments(orderSegments('reference', reference), 0.5).filter(
    (turn) => turn.end - turn.start >= 0.2 && turn.end - turn.start < 1 && shareOf(alone, turn) > 0.5,
  );
  const [trueOverlap, foundOverlap] = [trueTalkers, foundTalkers].map((counts) => counts.map((n) => Number(n > 1)));
  const fewest = [...people.values()].filter((row) => total(row) * STEP >= 2).length;
  return {
    shortRight: short.filter((turn) => shareOf(labelOf.get(turn.speaker) ?? new Uint8Array(), turn) >= 0.5).length,
    shortTurns: short.length,
    countRight: Number(fewest <= labels.size && labels.size <= people.size),
    recordings: 1,
    overlapShared: both(trueOverlap, foundOverlap),
    overlapTotal: total(trueOverlap) && total(trueOverlap) + total(foundOverlap),
  };
}

/** The share of short turns and of speaker counts that are right, and the F1 of overlap. */
export function detailRates(details: readonly Details[]): { short: number; count: number; overlap: number } {
  const sum = (key: keyof Details): number => details.reduce((all, one) => all + one[key], 0);
  return {
    short: sum('shortRight') / Math.max(1, sum('shortTurns')),
    count: sum('countRight') / Math.max(1, sum('recordings')),
    overlap: (2 * sum('overlapShared')) / Math.max(1, sum('overlapTotal')),
  };
}
