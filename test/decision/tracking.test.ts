import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cluster } from '../../src/decision/tracking/clustering.js';
import { realign } from '../../src/decision/tracking/realign.js';
import { MAX_VOICES, Roster } from '../../src/decision/tracking/roster.js';
import { TickLog } from '../../src/decision/tracking/tick-log.js';
import { Voice } from '../../src/decision/tracking/voice.js';
import { cosine, createTick, EMBEDDING, MASS, SPEECH } from '../../src/models/neural/tick.js';
import { createRandom } from '../../src/models/random.js';

/** A tick of the speaker with this number, whose direction is far from every other's. */
function tickOf(speaker: number) {
  const random = createRandom(speaker + 1);
  const tick = createTick().map((_, i) => (i < EMBEDDING ? random() - 0.5 : 0));
  tick[MASS] = tick[SPEECH] = 1;
  return tick;
}

function voiceOf(speaker: number, mass = 1, lastHeard = 0) {
  const voice = new Voice();
  voice.hear(tickOf(speaker), mass, lastHeard);
  return voice;
}

test('a full roster forgets who said least and longest ago, but never who is speaking', () => {
  const roster = new Roster();
  const [speaking, host] = [voiceOf(0), voiceOf(1, 300)];
  const guests = Array.from({ length: 500 }, (_, i) => voiceOf(i + 2, 1, i + 1));
  for (const voice of [speaking, host, ...guests]) roster.admit(voice, speaking);
  expect(roster.voices).toEqual([speaking, host, ...guests.slice(2 - MAX_VOICES)]);
});

test('clustering merges as a search of all pairs at every step would', () => {
  const property = fc.property(fc.array(fc.tuple(fc.nat(5), fc.nat(5)), { maxLength: 14 }), (mixes) => {
    const make = () =>
      mixes.map(([a, b], i) => {
        const voice = voiceOf(a, 1 + i / 7);
        voice.hear(tickOf(b), 0.5, 0);
        voice.hear(tickOf(100 + i), 0.3, 0);
        return voice;
      });
    const [fast, plain] = [make(), make()];
    cluster(fast, (value) => value - 0.6, 1);
    for (;;) {
      const left = plain.filter((voice) => voice.resolved === voice);
      const pairs = left.flatMap((a, i) => left.slice(0, i).map((b) => ({ a, b, value: cosine(a.sum, b.sum) })));
      const best = pairs.sort((x, y) => y.value - x.value)[0];
      if (!(best?.value > 0.6)) break;
      best.a.absorb(best.b);
    }
    const groups = (voices) => voices.map(({ resolved }) => voices.findIndex((voice) => voice.resolved === resolved));
    expect(groups(fast)).toEqual(groups(plain));
  });
  fc.assert(property, { numRuns: 40 });
});

test('clustering finds the same voice across thousands of pieces', () => {
  const pieces = Array.from({ length: 3000 }, (_, i) => voiceOf(i % 40, 1, i));
  cluster(pieces, (value) => value - 0.8, 1);
  expect(pieces.every((piece, i) => piece.resolved === pieces[i % 40].resolved)).toBe(true);
  expect(new Set(pieces.map(({ resolved }) => resolved)).size).toBe(40);
});

test('realigning moves a late change back, drops a flicker and leaves pauses alone', () => {
  const spoken = 'aaaaaaaaaaaa..aaaabbbbbbbbbbbbbbbbbb';
  const guessed = 'aaaaaabaaaaa..aaaaaaaaabbbbbbbbbbbbb';
  const voices = { a: voiceOf(0, 20), b: voiceOf(1, 20) };
  const log = new TickLog();
  for (const who of spoken) log.push(who === '.' ? createTick() : tickOf(who === 'a' ? 0 : 1));
  const owners = realign(
    log,
    [...guessed].map((who) => voices[who]),
    () => 2,
  );
  expect(owners.map((owner) => (owner ? (owner === voices.a ? 'a' : 'b') : '.')).join('')).toBe(spoken);
});

test('the log gives ticks back, across its pages', () => {
  const log = new TickLog();
  for (let i = 0; i < 1100; i++) log.push(tickOf(i));
  for (const index of [0, 511, 512, 1099]) {
    const tick = log.read(index, createTick());
    expect(cosine(tick, tickOf(index))).toBeGreaterThan(0.9999);
    expect(tick.subarray(EMBEDDING)).toEqual(tickOf(index).subarray(EMBEDDING));
  }
});
