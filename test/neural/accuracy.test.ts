// The floors under docs/accuracy.md. Means are over the real recordings only.
import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { measure, measureDetails, readRecordings } from '../../scripts/accuracy/measure.js';
import { collectDetection } from '../../src/detector/detector.js';
import { evaluate, speakerActivity } from '../../src/evaluation/index.js';
import { forEachOverlap, orderSegments } from '../../src/evaluation/segments.js';
import {
  createVoiceProfile,
  detectSpeakerChanges,
  loadVoiceProfile,
  neural,
  SpeakerChangeDetector,
} from '../../src/index.js';
import { diarize, embed } from '../../src/neural/index.js';
import { readAudio, readLabels } from '../../src/node/index.js';
import { resample } from '../../src/signal/resampler.js';
import { hasShared, sharedDir } from '../shared.js';

const embedAll = (recordings) => recordings.map(({ samples, sampleRate }) => embed(samples, { sampleRate }));
const labelCount = (segments) => new Set(segments.map(({ speaker }) => speaker)).size;

describe.skipIf(!hasShared)('on the labelled recordings', () => {
  let recordings, embedded;
  beforeAll(async () => {
    recordings = await readRecordings([`${sharedDir}/eval`]);
    embedded = embedAll(recordings);
  });
  const run = (options) => embedded.map((frames) => diarize(frames, options));

  test.each([
    [Infinity, { f1: 0.82, der: 0.135, count: 0.72, short: 0.64, overlap: 0.4 }],
    [2, { f1: 0.775, der: 0.175, count: 0.7, short: 0.63, overlap: 0.32 }],
    [1, { f1: 0.75, der: 0.19, count: 0.7, short: 0.61, overlap: 0.32 }],
  ])('at a latency of %d s it finds changes, speakers and overlaps, on time', (latency, floors) => {
    const detections = run({ latency });
    const figures = { ...measure(recordings, detections).mean, ...measureDetails(recordings, detections) };
    for (const key of ['f1', 'count', 'short', 'overlap'])
      expect(figures[key], key).toBeGreaterThanOrEqual(floors[key]);
    expect(figures.der).toBeLessThanOrEqual(floors.der);
    expect(figures.late).toBeLessThanOrEqual(0.15);
  });

  test('the file mode finds the changes in spliced speech, few in a monologue, and none in music', () => {
    const { sets } = measure(recordings, run({}));
    expect(sets.get('bulletin').f1).toBeGreaterThanOrEqual(0.93);
    expect(sets.get('rough').f1).toBeGreaterThanOrEqual(0.87);
    expect(sets.get('monologue').falseAlarms).toBeLessThanOrEqual(15);
    expect(sets.get('nospeech').falseAlarms).toBe(0);
    expect(sets.get('nospeech').extraSeconds).toBeLessThan(2);
  });

  test.each([Infinity, 2])('at a latency of %d s, a higher sensitivity trades precision for recall', (latency) => {
    const means = [0, 0.25, 0.5, 1].map((sensitivity) => measure(recordings, run({ latency, sensitivity })).mean);
    means.slice(1).forEach((higher, i) => {
      expect(higher.precision).toBeLessThan(means[i].precision);
      expect(higher.recall).toBeGreaterThan(means[i].recall);
    });
  });

  test('given the number of speakers, the file mode finds exactly so many', () => {
    recordings.forEach(({ reference }, i) => {
      const speakers = labelCount(reference);
      if (speakers > 0) expect(labelCount(diarize(embedded[i], { speakers }).segments)).toBe(speakers);
    });
  });

  test('a caller who says little gets their own label', async () => {
    const { samples, sampleRate } = await readAudio(`${sharedDir}/faults/short-caller.flac`);
    const found = speakerActivity(detectSpeakerChanges(samples, { sampleRate }));
    expect(evaluate(await readLabels(`${sharedDir}/faults/short-caller.rttm`), found).der).toBeLessThan(0.03);
  });

  test('calls that are resumed in the middle score within 0.03 DER of unbroken ones', () => {
    const calls = recordings.filter(({ set }) => set === 'calls');
    const resumed = calls.map(({ samples, sampleRate }) => {
      const cut = samples.length >> 1;
      let voices = [];
      const [first, second] = [0, cut].map((from) => {
        const detector = new SpeakerChangeDetector({
          sampleRate,
          startTime: from / sampleRate,
          method: neural({ voices }),
        });
        const detection = collectDetection(detector);
        detector.push(samples.subarray(from, from + cut));
        detector.end();
        voices = detector.voices();
        return detection;
      });
      return { segments: [...first.segments, ...second.segments], overlaps: [...first.overlaps, ...second.overlaps] };
    });
    const unbroken = measure(recordings, run({ latency: 2 })).sets.get('calls');
    expect(measure(calls, resumed).mean.der).toBeLessThanOrEqual(unbroken.der + 0.03);
  });
});

describe.skipIf(!hasShared)('on long conversations', () => {
  let recordings, wideband, narrowband, profiles;
  beforeAll(async () => {
    recordings = await readRecordings([`${sharedDir}/long`]);
    wideband = embedAll(recordings);
    narrowband = recordings.map(({ samples, sampleRate }) =>
      embed(resample(samples, { inputRate: sampleRate, outputRate: 8000 }), { sampleRate: 8000 }),
    );
    profiles = [];
    for (const file of readdirSync(`${sharedDir}/voices`).sort()) {
      const { samples, sampleRate } = await readAudio(`${sharedDir}/voices/${file}`);
      profiles.push(createVoiceProfile(samples, { name: file.replace('.opus', ''), sampleRate }));
    }
  });

  /** With each half of the people enrolled in turn: the share of their speech named rightly, and of all named wrongly. */
  function naming(all, embedded) {
    const seconds = { right: 0, enrolled: 0, wrong: 0, spoken: 0 };
    for (const half of [0, 1]) {
      const voices = all.filter((_, i) => i % 2 === half);
      const isEnrolled = ({ speaker }) => voices.some(({ name }) => name === speaker);
      recordings.forEach(({ reference }, i) => {
        for (const turn of reference) {
          seconds.spoken += turn.end - turn.start;
          if (isEnrolled(turn)) seconds.enrolled += turn.end - turn.start;
        }
        const named = diarize(embedded[i], { voices }).segments.filter(isEnrolled);
        forEachOverlap(
          orderSegments('reference', reference),
          named,
          (a, b, length) => (seconds[a.speaker === b.speaker ? 'right' : 'wrong'] += length),
        );
      });
    }
    return { right: seconds.right / seconds.enrolled, wrong: seconds.wrong / seconds.spoken };
  }

  test.each([
    [Infinity, 0.02, 1],
    [2, 0.09, 1.34],
  ])('labels do not multiply, at a latency of %d s', (latency, der, labels) => {
    const detections = wideband.map((frames) => diarize(frames, { latency }));
    expect(measure(recordings, detections).mean.der).toBeLessThanOrEqual(der);
    detections.forEach(({ segments }, i) =>
      expect(labelCount(segments)).toBeLessThanOrEqual(labels * labelCount(recordings[i].reference)),
    );
  });

  test('profiles from another day name their people, also at 8 kHz, and seldom anybody else', () => {
    for (const [embedded, right] of [
      [wideband, 0.8],
      [narrowband, 0.4],
    ]) {
      const shares = naming(profiles, embedded);
      expect(shares.right).toBeGreaterThanOrEqual(right);
      expect(shares.wrong).toBeLessThanOrEqual(0.05);
    }
  });

  test('profiles of version 1 name at least as well as they did in their release: 0.53 right, 0.09 wrong', () => {
    const stored = JSON.parse(readFileSync(new URL('fixtures/readers-v1.json', import.meta.url), 'utf8')).profiles;
    const shares = naming(
      stored.map((profile) => loadVoiceProfile(JSON.stringify(profile))),
      wideband,
    );
    expect(shares.right).toBeGreaterThanOrEqual(0.53);
    expect(shares.wrong).toBeLessThanOrEqual(0.09);
  });
});
