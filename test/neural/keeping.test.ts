// Keeping what was heard: the two halves, resuming, and hindsight.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { collectDetection } from '../../src/detector/detector.js';
import {
  bic,
  createVoiceProfile,
  detectSpeakerChanges,
  loadVoiceProfile,
  neural,
  saveVoiceProfile,
  SpeakerChangeDetector,
} from '../../src/index.js';
import { reportUnderOldLabels } from '../../src/neural/history.js';
import { diarize, embed, Embedder } from '../../src/neural/index.js';
import { similarity } from '../../src/neural/supervector.js';
import { readAudio } from '../../src/node/index.js';
import { resample } from '../../src/signal/resampler.js';
import { chunksOf, samplePath } from '../detector/helpers.js';

// slt 0.4-5.4 | rms 5.7-12.4 | slt 12.8-16.1 | awb 16.4-21.7 | rms 22-26.5 | awb 26.8-31.1 | slt 31.4-35.4
const sampleRate = 16_000;
const { samples } = await readAudio(samplePath);
const turnsOf = ({ segments }) =>
  segments.map(({ speaker }) => speaker).filter((label, i, all) => label !== all[i - 1]);

function hear(audio: Float32Array, options = {}, startTime?: number) {
  const detector = new SpeakerChangeDetector({ sampleRate, startTime, method: neural(options) });
  const detection = collectDetection(detector);
  detector.push(audio);
  return { detector, detection };
}

describe('embed and diarize', () => {
  const frames = embed(samples, { sampleRate });

  test.each([{}, { speakers: 2 }, { sensitivity: 0.9 }, { latency: 1 }])(
    'give exactly what neural(%o) gives',
    (options) => {
      const method = neural({ latency: Infinity, ...options });
      expect(diarize(frames, options)).toEqual(detectSpeakerChanges(samples, { sampleRate, method }));
    },
  );

  test('do so at any rate and length, in any chunks, and after a structured clone', async () => {
    const property = fc.property(
      fc.constantFrom(8000, 44_100),
      fc.nat(14 * sampleRate),
      fc.integer({ min: 100, max: 9000 }),
      (rate, length, size) => {
        const audio = resample(samples.subarray(0, length), { inputRate: sampleRate, outputRate: rate });
        const embedder = new Embedder({ sampleRate: rate });
        const streamed = [...[...chunksOf(audio, size)].flatMap((chunk) => embedder.push(chunk)), ...embedder.end()];
        expect(diarize(structuredClone(streamed))).toEqual(detectSpeakerChanges(audio, { sampleRate: rate }));
      },
    );
    await fc.assert(property, { numRuns: 6, examples: [[8000, 0, 100]] });
  });

  test('frames tell speech from pauses, a quarter of a second after it', () => {
    const at = (time: number) => frames[Math.floor(time / 0.08)];
    expect([at(0.1).speech < 0.2, at(1).speech > 0.8]).toEqual([true, true]);
    expect(at(1).heardAt - at(1).time).toBeCloseTo(0.24);
  });

  test('a part of the frames keeps its times', () => {
    expect(diarize(frames.slice(204)).changes[0].time).toBeCloseTo(22, 0);
  });

  test('frames that are damaged, or have gaps, are refused', () => {
    expect(() => diarize(samples as never)).toThrow(/array that embed\(\) returns/);
    expect(() => diarize([frames[0], { ...frames[1], speech: NaN }])).toThrow(/frames\[1\] is not a whole frame/);
    expect(() => diarize([null] as never)).toThrow(/frames\[0\]/);
    expect(() => diarize(frames.filter(({ speech }) => speech > 0.5))).toThrow(/does not follow/);
  });
});

describe.each([2, Infinity])('resuming, at a latency of %d s', (latency) => {
  const cut = 16.25;
  const before = hear(samples.subarray(0, cut * sampleRate), { latency }).detector;
  before.end();
  const voices = before.voices().map((profile) => loadVoiceProfile(saveVoiceProfile(profile)));

  test('known voices keep their labels and the clock goes on; a newcomer gets a new label', () => {
    expect(voices.map(({ name }) => name)).toEqual(['S1', 'S2']);
    const { detector, detection } = hear(samples.subarray(cut * sampleRate), { latency, voices }, cut);
    detector.end();
    expect(turnsOf(detection)).toEqual(['S3', 'S2', 'S3', 'S1']);
    expect(detection.changes[0].time).toBeCloseTo(22, 0);
    expect(detector.voices().map(({ name }) => name)).toEqual(['S1', 'S2', 'S3']);
  });

  test('voices that were given one name, or a voice that is given twice, keep it', () => {
    const turns = (profiles) => {
      const { detector, detection } = hear(samples.subarray(cut * sampleRate), { latency, voices: profiles }, cut);
      detector.end();
      return turnsOf(detection);
    };
    expect(turns(voices.map((profile) => ({ ...profile, name: 'Ada' })))).toEqual(['S1', 'Ada', 'S1', 'Ada']);
    expect(turns([...voices, ...voices])).toEqual(turns(voices));
  });

  test('a voice that stays silent is still passed on', () => {
    expect(hear(new Float32Array(0), { latency, voices }, cut).detector.voices()).toMatchObject(
      voices.map(({ name, mass }) => ({ name, mass: expect.closeTo(mass) })),
    );
  });

  test('without startTime, the profiles name the same people in another recording', () => {
    const named = voices.map((profile, i) => ({ ...profile, name: ['Host', 'Guest'][i] }));
    const { detector, detection } = hear(samples.subarray(cut * sampleRate), { latency, voices: named });
    detector.end();
    expect(turnsOf(detection)).toEqual(['S1', 'Guest', 'S1', 'Host']);
  });
});

test('a profile from the file mode has the supervector of its own voice', () => {
  const { detector } = hear(samples, { latency: Infinity });
  detector.end();
  const enrolled = createVoiceProfile(samples.subarray(0, 5.4 * sampleRate), { name: 'slt', sampleRate });
  const vectorOf = ({ supervector }) => Float32Array.from(supervector.values);
  const [own, ...others] = detector.voices().map((voice) => similarity(vectorOf(voice), vectorOf(enrolled)));
  expect(others.map((other) => own - other > 0.3)).toEqual([true, true]);
});

describe('refine()', () => {
  test("gives the file mode's result, also across a long gap, and leaves the stream as it is", () => {
    const [live, plain, file] = [{ history: true }, {}, { latency: Infinity }].map((options) => {
      const heard = hear(samples.subarray(0, 16.25 * sampleRate), options, 100);
      heard.detector.skip(1000);
      if ('history' in options) expect(turnsOf(heard.detector.refine())).toEqual(['S1', 'S2', 'S1']);
      heard.detector.push(samples.subarray(16.25 * sampleRate));
      heard.detector.end();
      return heard;
    });
    expect(live.detection).toEqual(plain.detection);
    expect(live.detector.refine()).toEqual(file.detection);
  });

  test('keeps the live labels where a second pass would swap them, and never reuses one for somebody else', () => {
    const history = [
      ['S2', 0, 10],
      ['S1', 10, 20],
      ['S3', 20, 21],
      ['S1', 21, 40],
    ].map(([speaker, start, end]) => ({ speaker, start, end }));
    const decode = (report) =>
      [
        [0, 'S1'],
        [9, 'S2'],
        [35, 'S3'],
        [38, 'Ada'],
      ].forEach(([time, speaker]) => report.start(time, speaker, 1));
    const labels = [];
    reportUnderOldLabels(decode, history as never, ['Ada'], {
      start: (_time, speaker) => labels.push(speaker),
    } as never);
    expect(labels).toEqual(['S2', 'S1', 'S4', 'Ada']);
  });

  test('needs history, and a method that has voices', () => {
    expect(() => hear(samples.subarray(0, 100)).detector.refine()).toThrow(/history: true/);
    const other = new SpeakerChangeDetector({ sampleRate, method: bic() });
    expect(() => other.refine()).toThrow(/neural/);
    expect(() => other.voices()).toThrow(/neural/);
  });
});
