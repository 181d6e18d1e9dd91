import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evaluate } from '../../src/evaluation/index.js';
import {
  createVoiceProfile,
  detectSpeakerChanges,
  loadVoiceProfile,
  neural,
  parseRttm,
  saveVoiceProfile,
} from '../../src/index.js';
import { createRandom } from '../../src/models/random.js';
import { readAudio } from '../../src/node/index.js';
import { resample } from '../../src/signal/resampler.js';
import { samplePath } from '../detector/helpers.js';

const sampleRate = 16_000;
const { samples } = await readAudio(samplePath);
const truth = parseRttm(readFileSync(samplePath.replace('.flac', '.rttm'), 'utf8'));
const detect = (options, audio = samples) => detectSpeakerChanges(audio, { sampleRate, method: neural(options) });
const turnsOf = ({ segments }) =>
  segments.map(({ speaker }) => speaker).filter((label, i, all) => label !== all[i - 1]);
const trueTurns = turnsOf({ segments: truth });
const trueVoices = [...new Set(trueTurns)];
const lastTurnOf = (voice) => {
  const { start, end } = truth.findLast(({ speaker }) => speaker === voice);
  return samples.subarray(start * sampleRate, end * sampleRate);
};

describe.each([2, 10, Infinity])('at a latency of %d s', (latency) => {
  test('a voice that returns gets its label back', () => {
    const detection = detect({ latency });
    expect(turnsOf(detection)).toEqual(trueTurns.map((voice) => `S${trueVoices.indexOf(voice) + 1}`));
    expect(evaluate(truth, detection.segments).f1).toBe(1);
  });

  test.each([1, 2, 3])('speakers: %d gives that many labels', (speakers) => {
    expect(new Set(turnsOf(detect({ latency, speakers }))).size).toBe(speakers);
  });

  test('known voices get their names, and a stranger gets none', () => {
    const [first, stranger, third] = trueVoices;
    const names = { [first]: 'S1', [stranger]: 'S2', [third]: 'Zoë <b>' };
    const voices = [first, third].map((voice) =>
      createVoiceProfile(lastTurnOf(voice), { name: names[voice], sampleRate }),
    );
    expect(turnsOf(detect({ latency, voices }))).toEqual(trueTurns.map((voice) => names[voice]));
  });

  test("a profile's supervector counts toward the match", () => {
    const [own, other] = trueVoices.map((voice) => createVoiceProfile(lastTurnOf(voice), { name: 'Ada', sampleRate }));
    const lastMatch = (profile) => detect({ latency, voices: [profile], nameThreshold: 0 }).segments.at(-1).match;
    expect(lastMatch(own)).toBeGreaterThan(lastMatch({ ...own, supervector: other.supervector }));
  });

  test('profiles may share a name, or be given twice', () => {
    const [first, second] = trueVoices.map((voice) =>
      createVoiceProfile(lastTurnOf(voice), { name: 'Ada', sampleRate }),
    );
    expect(turnsOf(detect({ latency, voices: [first, first] }))).toEqual(turnsOf(detect({ latency, voices: [first] })));
    expect(turnsOf(detect({ latency, voices: [first, second] }))).toEqual(['Ada', 'S1', 'Ada', 'S1', 'Ada']);
  });

  test('a name comes with its probability, which nameThreshold is held to', () => {
    const voices = [createVoiceProfile(lastTurnOf(trueVoices[0]), { name: 'First', sampleRate })];
    const { segments } = detect({ latency, voices });
    for (const { speaker, match } of segments)
      expect(speaker === 'First' ? match >= 0.7 && match < 1 : match === undefined).toBe(true);
    expect(turnsOf(detect({ latency, voices, nameThreshold: 1 }))).not.toContain('First');
  });

  test('noise belongs to nobody, and its coming and going is no change', () => {
    const random = createRandom(1);
    const noise = new Float32Array(12 * sampleRate).map((_, i) => (random() - 0.5) * (i % 64_000 < 32_000 ? 0.02 : 0));
    expect(detect({ latency }, noise).segments).toEqual([]);
    const voice = lastTurnOf(trueVoices[1]);
    const mixed = noise.map((sample, i) => sample + voice[i % voice.length]);
    expect(turnsOf(detect({ latency }, mixed))).toEqual(['S1']);
  });
});

test('the latency is kept, resampling included', async () => {
  const property = fc.property(
    fc.double({ min: 0.5, max: 5, noNaN: true }),
    fc.constantFrom(8000, 11_025, 16_000, 48_000),
    (latency, rate) => {
      const audio = resample(samples.subarray(0, 20 * sampleRate), { inputRate: sampleRate, outputRate: rate });
      const { changes } = detectSpeakerChanges(audio, { sampleRate: rate, method: neural({ latency }) });
      expect(changes.length).toBeGreaterThan(0);
      for (const { time, detectedAt } of changes) expect(detectedAt - time).toBeLessThanOrEqual(latency);
    },
  );
  await fc.assert(property, {
    numRuns: 12,
    examples: [
      [0.5, 8000],
      [0.568, 8000],
      [0.96, 48_000],
    ],
  });
});

test.each([
  { latency: 0.4 },
  { latency: 11 },
  { latency: NaN },
  { speakers: 0 },
  { speakers: 1.5 },
  { voices: {} },
  { minSpeakers: 3, maxSpeakers: 2 },
  { speakers: 2, maxSpeakers: 3 },
  { nameThreshold: 1.1 },
  { history: 1 },
  { preset: 'paper' },
])('%o is refused by name', (options) => expect(() => neural(options)).toThrow(Object.keys(options)[0]));

describe('a voice profile', () => {
  const profile = createVoiceProfile(lastTurnOf(trueVoices[0]), { name: 'First', sampleRate });
  const saved = saveVoiceProfile(profile);

  test('comes back whole, also with a byte order mark and CRLF', () => {
    expect(loadVoiceProfile(saved)).toEqual(profile);
    expect(loadVoiceProfile(`\uFEFF${JSON.stringify(profile, null, 2).replaceAll('\n', '\r\n')}`)).toEqual(profile);
  });

  test('stored in version 1 still names its voice', () => {
    const stored = loadVoiceProfile(readFileSync(new URL('fixtures/voice-profile-v1.json', import.meta.url), 'utf8'));
    expect(loadVoiceProfile(saveVoiceProfile(stored))).toEqual(stored);
    for (const latency of [2, Infinity]) {
      const named = turnsOf(detect({ latency, voices: [stored] })).map((label) => label === 'First');
      expect(named).toEqual(trueTurns.map((voice) => voice === trueVoices[0]));
    }
  });

  test.each(['v2', 'v2-supervector'])('stored as %s comes back whole, and still names its voice', (kind) => {
    const text = readFileSync(new URL(`fixtures/voice-profile-${kind}.json`, import.meta.url), 'utf8');
    expect(loadVoiceProfile(text)).toEqual(JSON.parse(text));
    expect(turnsOf(detect({ voices: [loadVoiceProfile(text)] }))[0]).toBe('First');
  });

  test('made for other weights is refused', () => {
    const other = { ...profile, model: '0123456789abcdef' };
    expect(() => loadVoiceProfile(JSON.stringify(other))).toThrow(/other weights/);
    expect(() => neural({ voices: [other] })).toThrow(/other weights/);
  });

  test('with a supervector that is damaged, or was made for other weights, is refused', () => {
    const { model, values } = profile.supervector;
    const load = (supervector) => () => loadVoiceProfile(JSON.stringify({ ...profile, supervector }));
    expect(load({ model: '0123456789abcdef', values })).toThrow(/other weights/);
    expect(load({ model, values: values.slice(1) })).toThrow(/damaged/);
    expect(load({ model, values: values.map((value) => 2 * value) })).toThrow(/damaged/);
  });

  test('needs speech', () => {
    expect(() => createVoiceProfile(new Float32Array(80_000), { name: 'Nobody', sampleRate })).toThrow(/1 s of speech/);
  });

  test('is refused when cut short, too long, or wrong in any field', async () => {
    expect(() => loadVoiceProfile(saved.slice(0, -9))).toThrow(/damaged/);
    expect(() => loadVoiceProfile(saved.padEnd(70_000))).toThrow(/at most/);
    const wrong = fc.oneof(
      fc.constantFrom(null, '', -1, [], {}, Array(64).fill(0)),
      fc.array(fc.jsonValue(), { maxLength: 5 }),
    );
    const property = fc.property(fc.constantFrom(...Object.keys(profile)), wrong, (key, value) => {
      expect(() => loadVoiceProfile(JSON.stringify({ ...profile, [key]: value }))).toThrow(/profile|name/);
    });
    await fc.assert(property);
  });
});
