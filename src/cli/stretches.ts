import { createEncoderFeed } from '../detector/halves.js';
import type { Feed } from '../detector/feed.js';
import { FRAME_SECONDS, FRAME_SIZE } from '../neural/frame.js';
import { drainingFirst, workAhead } from '../node/work-ahead.js';
import { checkSamples } from '../signal/samples.js';

// The encoder forgets all within 2 s. So a new one that starts that much before a stretch of a recording gives exactly
// the frames that one encoder would give there, and threads can share the stretches out.

/** It is also a whole number of frames, and of samples at any rate. Stretches are multiples of it. */
const LEAD_SECONDS = 2;
/** A stretch holds about this many samples, but at high rates no fewer than this many leads. */
const STRETCH_SAMPLES = 1 << 20;
const MIN_LEADS = 5;

/** Some of a recording. */
export interface Stretch {
  /** The audio just before the stretch, and then its own. Threads share the memory. */
  samples: Float32Array;
  sampleRate: number;
  /** Where its own audio begins in the recording, and in `samples`. */
  position: number;
  lead: number;
  isLast: boolean;
  /** Room for its frames, which threads share too. */
  room: Float32Array;
}

/** The frames that a stretch completes. */
export interface EncodedStretch {
  /** One after another, and then what an earlier stretch left. */
  frames: Float32Array;
  /** For each, the seconds of the recording that it needed. */
  heardAt: number[];
}

/** Returns a function that encodes any stretches of one recording. */
export function createStretchEncoder(): (stretch: Stretch) => EncodedStretch {
  let feed: Feed;
  let next: number | undefined;
  let encoded: EncodedStretch | undefined;
  return ({ samples, sampleRate, position, lead, isLast, room }) => {
    const checked = checkSamples('audio', samples);
    // A stretch that follows this thread's last one needs no lead.
    if (position !== next) {
      encoded = undefined;
      feed = createEncoderFeed(sampleRate, (frame, heard) => {
        encoded?.frames.set(frame, FRAME_SIZE * encoded.heardAt.length);
        encoded?.heardAt.push((position - lead + Math.round(heard * sampleRate)) / sampleRate);
      });
      feed.push(checked.subarray(0, lead));
    }
    encoded = { frames: room, heardAt: [] };
    feed.push(checked.subarray(lead));
    if (isLast) feed.end();
    next = position + samples.length - lead;
    return encoded;
  };
}

/** Memory that is free again. It would otherwise be old by then, and pile up until a full collection. */
interface Spare {
  readonly samples: ArrayBufferLike[];
  readonly frames: ArrayBufferLike[];
}

function reuse(spare: ArrayBufferLike[], length: number): Float32Array {
  return new Float32Array(spare.pop() ?? new SharedArrayBuffer(length * Float32Array.BYTES_PER_ELEMENT));
}

async function* toStretches(
  chunks: AsyncIterable<Float32Array>,
  sampleRate: number,
  spare: Spare,
): AsyncGenerator<Stretch> {
  const leadLength = LEAD_SECONDS * sampleRate;
  const length = leadLength * (1 + Math.max(MIN_LEADS, Math.floor(STRETCH_SAMPLES / leadLength)));
  const allocate = (): Float32Array => reuse(spare.samples, length);
  const makeRoom = (): Float32Array => reuse(spare.frames, FRAME_SIZE * Math.ceil(length / sampleRate / FRAME_SECONDS));
  let [samples, filled, position, lead] = [allocate(), 0, 0, 0];
  for await (let chunk of chunks) {
    while (filled + chunk.length >= length) {
      samples.set(chunk.subarray(0, length - filled), filled);
      chunk = chunk.subarray(length - filled);
      const tail = samples.slice(-leadLength);
      yield { samples, sampleRate, position, lead, isLast: false, room: makeRoom() };
      position += length - lead;
      (samples = allocate()).set(tail);
      filled = lead = leadLength;
    }
    samples.set(chunk, filled);
    filled += chunk.length;
  }
  yield { samples: samples.subarray(0, filled), sampleRate, position, lead, isLast: true, room: makeRoom() };
}

/**
 * Yields the frames of a recording in order, also those before an error. Their memory is reused.
 * @param encode Gets several stretches at a time.
 */
export async function* encodeInStretches(
  chunks: AsyncIterable<Float32Array>,
  sampleRate: number,
  encode: (stretch: Stretch) => Promise<EncodedStretch>,
): AsyncGenerator<EncodedStretch> {
  const spare: Spare = { samples: [], frames: [] };
  const start = (stretch: Stretch): Promise<EncodedStretch> =>
    encode(stretch).finally(() => spare.samples.push(stretch.samples.buffer));
  for await (const encoded of drainingFirst(chunks, (sound) =>
    workAhead(toStretches(sound, sampleRate, spare), start),
  )) {
    yield encoded;
    spare.frames.push(encoded.frames.buffer);
  }
}
