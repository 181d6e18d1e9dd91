// The methods that keep the contract are in detector/contract.test.ts. Here each rule meets one that breaks it.
import { expect, test } from 'vitest';
import type { Method, Reporter } from '../../src/core.js';
import { energy } from '../../src/features/index.js';
import { bic } from '../../src/methods/bic.js';
import { ubm } from '../../src/methods/ubm.js';
import { checkMethod, METHOD_RULES, type MethodRule } from '../../src/testing/index.js';
import { SIGNAL_RATE, syntheticConversation } from '../../src/testing/test-signals.js';
import { eventsOf, only } from '../detector/helpers.js';

/** A method that calls what `open` returns after each block of 0.1 s, with the time at its end. */
function stepping(open: (report: Reporter) => (time: number, block: Float32Array) => void): Method {
  return {
    sampleRate: 8000,
    blockSize: 800,
    open(report) {
      const step = open(report);
      let samples = 0;
      return { push: (block) => step((samples += block.length) / 8000, block), end() {} };
    },
  };
}

/** Makes these reports once 5 s have been heard. */
const reporting = (script: (report: Reporter) => unknown) =>
  stepping((report) => (time) => time === 5 && script(report));
const inSegment = (script: (report: Reporter) => unknown) =>
  reporting((report) => [report.start(1, 'A', 1), script(report)]);

test.each<[string, Method]>([
  ['is not within the 5 s heard', reporting(({ start }) => start(5.5, 'A', 1))],
  ['is not within the 5 s heard', reporting(({ settle }) => settle(6))],
  ['lies before 3 s, which was settled', reporting(({ settle, start }) => [settle(3), start(2, 'A', 1)])],
  ['lies before 3 s, which was settled', reporting(({ settle, score }) => [settle(3), score(2, 0)])],
  ['a confidence of 2', reporting(({ start }) => start(1, 'A', 2))],
  ['score(1, Infinity) is not finite', reporting(({ score }) => score(1, Infinity))],
  ['must report a string as speaker', reporting(({ start }) => start(1, 7, 1))],
  ['stop(0.5) is out of order', inSegment(({ stop }) => stop(0.5))],
  ['the segment that starts at 1 is empty', inSegment(({ start }) => start(1, 'B', 1))],
  ['came while no segment was open', inSegment(({ stop, overlap }) => [stop(2), overlap(2, 3, 'B')])],
  ['names the speaker of its own segment', inSegment(({ overlap }) => overlap(2, 3, 'A'))],
  ['does not end after it starts', inSegment(({ overlap }) => overlap(2, 2, 'B'))],
  ['overlap(0.5, 2, "B") is out of order', inSegment(({ overlap }) => overlap(0.5, 2, 'B'))],
  ['stop(2.5) is out of order', inSegment(({ overlap, stop }) => [overlap(2, 3, 'B'), stop(2.5)])],
  ['overlap(2, 4, "B") lies before 3 s', inSegment(({ overlap, settle }) => [settle(3), overlap(2, 4, 'B')])],
  ['overlap(2, 6, "B") is not within', inSegment(({ overlap }) => overlap(2, 6, 'B'))],
])('a bad report is named: %s', (message, method) => {
  expect(() => checkMethod(method, { rules: ['reports'] })).toThrow(message);
});

test('overlaps within a segment, by another speaker, pass', () => {
  const method = inSegment(({ overlap, stop }) => [overlap(1, 2, 'B'), overlap(2, 3, 'C'), stop(3)]);
  expect(() => checkMethod(method, { maxDelay: Infinity })).not.toThrow();
});

let sharedTotal = 0;
const BREAKERS: Record<MethodRule, Method> = {
  reports: stepping((report) => (time, block) => block.length < 800 && report.score(Math.ceil(time), 0)),
  settling: stepping((report) => (time, block) => energy(block) > 0 && report.settle(time)),
  isolation: stepping((report) => {
    sharedTotal = 0;
    return (time, block) => report.score(time, (sharedTotal += energy(block)));
  }),
  blocks: stepping((report) => {
    let previous: Float32Array = new Float32Array();
    return (time, block) => [report.score(time, energy(previous)), (previous = block)];
  }),
  chunking: stepping((report) => (time) => report.score(time, sharedTotal++)),
  extremeInput: stepping((report) => (time, block) => report.score(time, Math.log(energy(block)))),
  steadySound: stepping((report) => (time) => time % 5 === 0 && report.start(time - 1, `S${time}`, 1)),
  gaps: stepping((report) => (time) => time === 1 && report.start(0, 'A', 1)),
};

test.each(METHOD_RULES)('%s catches a method that breaks it', (rule) => {
  const check = (name: MethodRule) => () => checkMethod(BREAKERS[rule], { rules: [name] });
  expect(check(rule)).toThrow(expect.objectContaining({ name: 'CheckError', rule }));
  if (rule !== 'reports') expect(check('reports')).not.toThrow();
});

test('the default audio holds changes that a cepstral method hears, so the rules have reports to check', () => {
  for (const method of [bic(), ubm()]) {
    const times = only('change', eventsOf(method, SIGNAL_RATE, [syntheticConversation()])).map(({ time }) => time);
    expect(times.map(Math.floor)).toEqual(expect.arrayContaining([4, 8, 12, 16, 20]));
  }
});

test('bad arguments are named', () => {
  expect(() => checkMethod(bic)).toThrow(/method must be/);
  expect(() => checkMethod(bic(), { rules: [] })).toThrow(/rules must be an array of one or more/);
  expect(() => checkMethod(bic(), { rules: ['speed'] })).toThrow(/each rule must be one of/);
  expect(() => checkMethod(bic(), { audio: new Float32Array(9) })).toThrow(/audio.samples must be a Float32Array/);
  expect(() => checkMethod(bic(), { audio: { samples: new Float32Array(9), sampleRate: 8000 } })).toThrow(/length/);
});
