// A method of your own, from the pure modules: npx tsx examples/composing/method.ts [AUDIO]
import { fileURLToPath } from 'node:url';
import { detectSpeakerChanges, type Method } from 'speaker-change/core';
import { SpeechGate, TurnScanner } from 'speaker-change/decision';
import { createMfcc, energy } from 'speaker-change/features';
import { readAudio } from 'speaker-change/node';
import { Framer, PreEmphasis } from 'speaker-change/signal';
import { bhattacharyyaDistance } from './distance.js';

const SAMPLE_RATE = 16_000;
const FRAMING = { frameLength: 400, hop: 320 };
const COEFFICIENTS = 19;

function bhattacharyya(sensitivity = 0.5): Method {
  // What keeps nothing between calls is made once, for all streams.
  const { frameLength, hop } = FRAMING;
  const mfcc = createMfcc({ sampleRate: SAMPLE_RATE, frameLength, firstCoefficient: 1, coefficients: COEFFICIENTS });
  const frameSeconds = hop / SAMPLE_RATE;
  return {
    sampleRate: SAMPLE_RATE,
    open(report) {
      const emphasis = new PreEmphasis();
      const gate = new SpeechGate({ frameSeconds });
      const scanner = new TurnScanner(report, {
        frameSeconds,
        dimension: COEFFICIENTS,
        // A distance between few frames is large by chance, so it counts for less.
        distance: (before, after) =>
          bhattacharyyaDistance(before.frames(), after.frames()) / (1 / before.count + 1 / after.count),
        threshold: 70,
        sensitivity,
      });
      const framer = new Framer(FRAMING, (frame) => scanner.push(gate.push(energy(frame)) ? mfcc(frame) : undefined));
      return { push: (block) => framer.push(emphasis.process(block)), end: () => scanner.end() };
    },
  };
}

const path = process.argv[2] ?? fileURLToPath(new URL('../sample/conversation.flac', import.meta.url));
const { samples, sampleRate } = await readAudio(path);
for (const { time, score } of detectSpeakerChanges(samples, { sampleRate, method: bhattacharyya() }).changes) {
  console.log(`${time.toFixed(2)} s, confidence ${score.toFixed(2)}`);
}
