// Knowing a voice on another microphone: cepstra, supervectors, and what the decoder does with them.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/models/random.js';
import { CepstrumLog } from '../../src/neural/cepstrum-log.js';
import { Encoder } from '../../src/neural/encoder.js';
import { CEPSTRA, CEPSTRUM_SIZE, FRAME_SIZE, OVERLAP, WEIGHT } from '../../src/neural/frame.js';
import { LabelSurvey } from '../../src/neural/label-survey.js';
import { Labels } from '../../src/neural/labels.js';
import { createCluster, createPiece } from '../../src/neural/piece.js';
import { gatherStatistics, similarity, supervectorOf } from '../../src/neural/supervector.js';
import { diarize, embed } from '../../src/neural/index.js';
import { createVoiceProfile } from '../../src/neural/voice-profile.js';
import { readAudio } from '../../src/node/index.js';
import { resample } from '../../src/signal/resampler.js';
import { samplePath } from '../detector/helpers.js';
import { A, B, blend, C, decode, framesOf, type Line, logOf, voice } from './script.js';

const sampleRate = 16_000;
const { samples } = await readAudio(samplePath);
const during = (start: number, end: number) => samples.subarray(start * sampleRate, end * sampleRate);

function cepstraOf(frames: Float32Array[]) {
  const log = new CepstrumLog();
  for (const frame of frames) log.push(frame);
  return log;
}

function describeFrames(frames: Float32Array[]) {
  const log = cepstraOf(frames);
  return supervectorOf(gatherStatistics(log, log.indices()));
}

test("a frame's cepstra are the liftered DCT of its own spectra, two at a time", () => {
  const random = createRandom(3);
  const spectra = Array.from({ length: 24 }, () => Array.from({ length: 64 }, () => Math.exp(8 * random())));
  const frames: Float32Array[] = [];
  const encoder = new Encoder((frame) => frames.push(frame.slice(CEPSTRA)));
  for (let at = 0; at < spectra.length; at += 4) encoder.pushMels(spectra.slice(at, at + 4));
  const shape = (powers: number[]) => powers.map((power) => Math.log(power / powers.reduce((a, b) => a + b) + 3e-6));
  expect(frames).toHaveLength(4);
  frames
    .flatMap((frame) => [...frame])
    .forEach((value, at) => {
      const [step, order] = [Math.floor(at / CEPSTRUM_SIZE), 1 + (at % CEPSTRUM_SIZE)];
      const [first, second] = spectra.slice(2 * step, 2 * step + 2).map(shape);
      const terms = first.map((x, band) => ((x + second[band]) / 2) * Math.cos((Math.PI * order * (band + 0.5)) / 64));
      expect(value).toBeCloseTo(Math.sqrt(2 / 64) * order ** 0.65 * terms.reduce((a, b) => a + b), 3);
    });
});

describe('a supervector', () => {
  const spoken = (accent: number, count = 400) => framesOf([[A, count, { accent }]]);

  test('is the same through any microphone', async () => {
    const plain = describeFrames(spoken(1));
    // The lowest orders stay, since they can make it a telephone line.
    const colours = fc.array(fc.integer({ min: -12, max: 12 }), { minLength: 14, maxLength: 14 });
    const property = fc.property(colours, (colour) => {
      const coloured = spoken(1).map((frame) =>
        frame.map((value, i) => value + (colour[((i - CEPSTRA) % CEPSTRUM_SIZE) - 6] ?? 0)),
      );
      expect(similarity(plain, describeFrames(coloured))).toBeCloseTo(1, 3);
    });
    await fc.assert(property, { numRuns: 10 });
  });

  test('leaves out overlap and faint frames', () => {
    const spoil = (field: number, value: number) => spoken(2).map((frame) => frame.with(field, value));
    const mixed = [...spoil(OVERLAP, 0.6), ...spoken(1), ...spoil(WEIGHT, 0.2)];
    expect(describeFrames(mixed)).toEqual(describeFrames(spoken(1)));
  });

  test('needs a second of speech, and cepstra that vary', () => {
    expect(describeFrames(spoken(1, 11))).toBeUndefined();
    expect(describeFrames(spoken(1, 12))).toBeDefined();
    expect(describeFrames(spoken(1).map((frame) => frame.fill(0, CEPSTRA, FRAME_SIZE)))).toBeUndefined();
  });

  test('of real audio is nearer to that voice through a resonant microphone than to another voice', () => {
    const of = (audio: Float32Array) =>
      Float32Array.from(createVoiceProfile(audio, { name: 'X', sampleRate }).supervector.values);
    const ringing = (audio: Float32Array) => audio.map((value, i) => value + 0.7 * (audio[i - 11] ?? 0));
    const first = of(during(5.7, 12.4));
    expect(similarity(first, of(ringing(during(5.7, 12.4))))).toBeGreaterThan(0.8);
    const [same, other] = [during(22, 26.5), during(16.4, 21.7)].map((audio) => similarity(first, of(ringing(audio))));
    expect(same).toBeGreaterThan(other + 0.1);
  });

  test('is not made from telephone speech', () => {
    const narrow = resample(during(5.7, 12.4), { inputRate: sampleRate, outputRate: 8000 });
    expect(createVoiceProfile(narrow, { name: 'X', sampleRate: 8000 })).not.toHaveProperty('supervector');
  });
});

describe('live, the supervector of a label', () => {
  const frames = framesOf([
    [A, 300, { accent: 1 }],
    [B, 300, { accent: 2 }],
  ]);
  function surveyed() {
    const log = new CepstrumLog();
    const survey = new LabelSurvey(log);
    frames.forEach((frame, index) => {
      log.push(frame);
      log.dropBefore(index);
      survey.hear(index < 300 ? 0 : 1, index);
      if (index === 50) survey.supervectorOf(0);
    });
    return survey;
  }

  test('comes near the one that all its frames give at once', () => {
    const survey = surveyed();
    expect(similarity(survey.supervectorOf(0), describeFrames(frames.slice(0, 300)))).toBeGreaterThan(0.9);
    expect(similarity(survey.supervectorOf(1), describeFrames(frames.slice(300)))).toBeGreaterThan(0.9);
  });

  test('does not pass to a newcomer who gets that label', () => {
    const survey = surveyed();
    const newcomer = createCluster([createPiece(logOf(frames), 300, 310)]);
    expect(new Labels([], 0.5, [], 128, Infinity, survey).give(newcomer)).toBe(0);
    expect([survey.supervectorOf(0), survey.supervectorOf(1)?.length]).toEqual([undefined, 640]);
  });
});

describe('in the file mode, two clusters with one supervector', () => {
  const first: Line = [A, 400, { accent: 1 }];
  const other: Line = [B, 400, { accent: 2 }];
  const again: Line = [C, 400, { accent: 1 }];
  const turnsOf = (lines: Line[], options = {}) => decode(lines, { lag: Infinity, ...options }).turns.join(' ');

  test('are one person, also in a long recording, and if the first microphone returns', () => {
    expect(turnsOf([first, other, again])).toBe('S1 S2 S1');
    expect(turnsOf([first, other, [null, 7000], again, other])).toBe('S1 S2 S1 S2');
    expect(turnsOf([first, other, again, other, first])).toBe('S1 S2 S1 S2 S1');
  });

  test('keep their own frames, even if those are more like a third voice than like both together', () => {
    const third: Line = [blend(C, B, 0.65), 400, { accent: 2 }];
    expect(turnsOf([[A, 3000, { accent: 1 }], third, [C, 200, { accent: 1 }]])).toBe('S1 S2 S1');
  });

  test('are two if they take turns', () => expect(turnsOf([first, again, first, again])).toBe('S1 S2 S1 S2'));

  test('are two if one says little', () => expect(turnsOf([first, [C, 120, { accent: 1 }]])).toBe('S1 S2'));

  test('are two if a third is as like them', () => {
    expect(turnsOf([first, again, [voice(4), 400, { accent: 1 }]])).toBe('S1 S2 S3');
  });

  test('are one before maxSpeakers merges anybody else', () => {
    const lines: Line[] = [first, [blend(A, B, 0.6), 400, { accent: 2 }], [null, 3000], again];
    expect(turnsOf(lines, { minSpeakers: 2, maxSpeakers: 2 })).toBe('S1 S2 S1');
    expect(turnsOf(lines, { maxSpeakers: 1 })).toBe('S1');
  });

  test('are two if minSpeakers says so', () => {
    expect(turnsOf([first, other, again], { minSpeakers: 3 })).toBe('S1 S2 S3');
  });

  test('are two if they were two in the stream that is resumed', () => {
    const resumed = [first, again].map((line, i) => ({
      name: ['Ada', 'Bea'][i],
      pieces: [{ ...createPiece(logOf(framesOf([line])), 0, 400), heardUntil: 0, labelledFrames: 400 }],
    }));
    expect(turnsOf([first, again], { resumed })).toBe('Ada Bea');
  });

  test('but those with different ones stay apart', () => expect(turnsOf([first, other])).toBe('S1 S2'));
});

test('diarize takes frames without their cepstra, and refuses damaged ones', () => {
  const frames = embed(samples, { sampleRate });
  expect(diarize(frames.map((frame) => ({ ...frame, cepstra: undefined })))).toEqual(diarize(frames));
  for (const cepstra of [new Float32Array(3), frames[0].cepstra.with(39, NaN)]) {
    expect(() => diarize([{ ...frames[0], cepstra }])).toThrow(/not a whole frame/);
  }
});
