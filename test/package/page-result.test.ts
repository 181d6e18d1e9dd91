import { expect, test } from 'vitest';
import { Names } from '../../examples/page/names.js';
import { showSpeakers } from '../../examples/page/result.js';
import type { Detection, Segment } from '../../src/index.js';

/** One second for each label. */
const detectionOf = (labels: string[], overlaps: Segment[] = []): Detection => ({
  changes: [],
  segments: labels.map((speaker, start) => ({ start, end: start + 1, speaker })),
  overlaps,
});

test('each of thirty speakers has a lane and a colour of their own', () => {
  const labels = Array.from({ length: 30 }, (_, index) => `S${index + 1}`);
  const styles = labels.map(showSpeakers(detectionOf(labels), new Names()).styleOf);
  expect(styles.map(({ lane }) => lane)).toEqual([...labels.keys()]);
  expect(new Set(styles.map(({ colour }) => colour)).size).toBe(30);
});

test('a name stays with its voice when the labels change, and as the recording grows', () => {
  const names = new Names();
  names.set('S2', 'Ada', detectionOf(['S1', 'S1', 'S2']));
  expect([...names.byLabel(detectionOf(['S1', 'S2', 'S3', 'S3', 'S3']))]).toEqual([['S3', 'Ada']]);
});

test('somebody who only speaks over others can be named, and a blank takes the name away', () => {
  const names = new Names();
  const detection = detectionOf(['S1'], [{ start: 0.1, end: 0.9, speaker: 'S2' }]);
  names.set('S2', 'Ada', detection);
  expect(showSpeakers(detection, names).lanes).toEqual(['S1', 'Ada']);
  names.set('S2', ' ', detection);
  expect(showSpeakers(detection, names).lanes).toEqual(['S1', 'S2']);
});
