import { checkInteger, checkOptions, describeValue } from '../checks.js';
import { collectDetection, SpeakerChangeDetector } from '../detector/detector.js';
import type { Detection } from '../events.js';
import { speakerLabel } from '../method.js';
import { checkSamples } from '../signal/samples.js';
import { MAX_SPEAKER_CHANNELS } from './limits.js';
import { createChannelMethods } from './methods.js';

/** The options of {@link detectByChannel}. */
export interface ByChannelOptions {
  /** The rate of the audio, from 8,000 to 192,000 Hz. */
  sampleRate: number;
  /** What to call each channel's speaker. By default the first channel is `S1`, the second `S2`, and so on. */
  names?: readonly string[];
  /** The time of the first sample, in seconds. Default 0. */
  startTime?: number;
}

/** The options of a {@link ChannelDetector}. */
export interface ChannelDetectorOptions extends ByChannelOptions {
  /** How many channels there are, from 2 to 32. The default is the number of `names`, or else 2. */
  channels?: number;
}

/** A whole recording is pushed in parts of this many samples, so that few spectra wait in memory. */
const PART_LENGTH = 65_536;

function checkNames({ channels, names }: ChannelDetectorOptions): readonly string[] {
  if (names !== undefined && !(Array.isArray(names) && Array.from(names).every((name) => typeof name === 'string'))) {
    throw new TypeError(`names must be an array of strings, got ${describeValue(names)}`);
  }
  const count = checkInteger('the number of channels', channels ?? names?.length ?? 2, 2, MAX_SPEAKER_CHANNELS);
  if (names === undefined) return Array.from({ length: count }, (_, index) => speakerLabel(index));
  if (names.length !== count || new Set(names).size !== count) {
    throw new RangeError(`names must hold a different name for each of the ${count} channels`);
  }
  return [...names];
}

function checkChannels(channels: readonly Float32Array[], count: number): Float32Array[] {
  if (channels.length !== count) {
    throw new RangeError(`push() takes ${count} arrays, one for each channel, got ${channels.length}`);
  }
  const checked = Array.from(channels, (samples, index) => checkSamples(`channel ${index + 1}`, samples));
  const odd = checked.find(({ length }) => length !== checked[0].length);
  if (odd) throw new RangeError(`channels must be equally long, got ${checked[0].length} and ${odd.length} samples`);
  return checked;
}

/**
 * Hears who speaks in a stream that has a channel for each speaker, and rejects what leaks from one channel into
 * another. It has the events of any detector, and reports a change within 0.5 s. It has no use for `voices()` or
 * `refine()`, since a channel keeps its label and a whole recording gives the same result.
 *
 * @example
 * ```ts
 * import { ChannelDetector } from 'speaker-change';
 *
 * declare const left: Float32Array, right: Float32Array;
 * const detector = new ChannelDetector({ sampleRate: 8000, names: ['agent', 'customer'] });
 * detector.on('overlap', ({ start, speaker }) => console.log(`${speaker} cut in at ${start} s`));
 * detector.push(left, right);
 * detector.end();
 * ```
 */
export class ChannelDetector extends SpeakerChangeDetector {
  /** The speaker of each channel. */
  readonly speakers: readonly string[];
  /** These carry the channels after the first, and have no events. */
  private readonly others: SpeakerChangeDetector[];

  /** @param options The audio's rate, and its channels. */
  constructor(options: ChannelDetectorOptions) {
    checkOptions('ChannelDetector', options, ['sampleRate', 'channels', 'names', 'startTime']);
    const { sampleRate, startTime } = options;
    const names = checkNames(options);
    const { first, others } = createChannelMethods(names);
    super({ sampleRate, startTime, method: first });
    this.speakers = names;
    this.others = others.map((method) => new SpeakerChangeDetector({ sampleRate, method }));
  }

  /**
   * Takes the next audio. If one array is bad, all are refused. They are neither kept nor changed.
   * @param channels The samples of each channel, all of one length.
   */
  override push(...channels: Float32Array[]): void {
    const checked = checkChannels(channels, this.speakers.length);
    this.others.forEach((other, index) => other.push(checked[index + 1]));
    super.push(checked[0]);
  }

  /**
   * Lets time pass in which no channel is heard.
   * @param seconds The length of the gap.
   */
  override skip(seconds: number): void {
    for (const other of this.others) other.skip(seconds);
    super.skip(seconds);
  }

  /** Decides what is left, and closes the last segment. A second call does nothing. */
  override end(): void {
    for (const other of this.others) other.end();
    super.end();
  }

  /** Drops the stream and what was learned of its leaks, and begins a new one at time 0. Listeners stay. */
  override reset(): void {
    for (const other of this.others) other.reset();
    super.reset();
  }
}

/**
 * Finds the changes, segments and overlaps of a whole recording that has a channel for each speaker.
 *
 * @param channels The samples of each channel: from 2 to 32 arrays of one length.
 * @param options The audio's rate, and what to call the speakers.
 * @example
 * ```ts
 * import { detectByChannel } from 'speaker-change';
 * import { readChannels } from 'speaker-change/node';
 *
 * const { channels, sampleRate } = await readChannels('call.wav');
 * const { segments, overlaps } = detectByChannel(channels, { sampleRate, names: ['agent', 'customer'] });
 * ```
 */
export function detectByChannel(channels: readonly Float32Array[], options: ByChannelOptions): Detection {
  if (!Array.isArray(channels)) {
    throw new TypeError(`channels must be an array with a Float32Array for each, got ${describeValue(channels)}`);
  }
  checkOptions('detectByChannel', options, ['sampleRate', 'names', 'startTime']);
  const detector = new ChannelDetector({ ...options, channels: channels.length });
  const detection = collectDetection(detector);
  const checked = checkChannels(channels, channels.length);
  for (let at = 0; at < checked[0].length; at += PART_LENGTH) {
    detector.push(...checked.map((samples) => samples.subarray(at, at + PART_LENGTH)));
  }
  detector.end();
  return detection;
}
