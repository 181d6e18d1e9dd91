import type { OpusOptions, OpusPacketDecoder } from '@audio/decode-opus/core';
import { drainingFirst, workAhead } from '../work-ahead.js';
import { type AudioBlock, optional } from './decoder.js';
import { MixWatch } from './mix-watch.js';

/** How to decode one Opus stream. */
export interface OpusStream {
  options: OpusOptions & { sampleRate: number };
  /** Whether libopus may mix the two channels, which saves a sixth of its time. */
  mayMix: boolean;
  /**
   * Whether the decoder starts anew at each stretch, so that threads can share them out. It does so on one thread too,
   * which makes the samples the same.
   */
  hasStretches: boolean;
}

/** Some Opus packets, with all that is needed to decode them. */
export interface OpusPart extends Omit<AudioBlock, 'channelData'> {
  stream: OpusStream;
  startsStretch: boolean;
  /** The packets just before, which a new decoder hears first. */
  lead: Uint8Array[];
  packets: Uint8Array[];
  /** The samples to leave out, and then to keep. */
  skip: number;
  length: number;
}

/** Audio from an Ogg file. Vorbis comes decoded. */
export type Part = OpusPart | AudioBlock;

export const isCoded = (part: Part): part is OpusPart => 'packets' in part;

/** Packets that cannot be decoded give no samples, so silence makes up the length. */
function fit(samples: Float32Array = new Float32Array(), { skip, length }: OpusPart): Float32Array {
  const kept = samples.subarray(skip, skip + length);
  if (kept.length === length) return kept;
  const padded = new Float32Array(length);
  padded.set(kept);
  return padded;
}

/** Decodes successive parts. A call need not wait for the one before it. */
class OpusDecoder {
  private library?: Promise<OpusPacketDecoder>;
  private channels = 0;
  private watch?: MixWatch;

  async decode(part: Part): Promise<AudioBlock> {
    if (!isCoded(part)) return part;
    const { stream, startsStretch, sampleRate, time } = part;
    const library = await (this.library ??= openLibrary());
    if (startsStretch) this.watch = stream.mayMix ? new MixWatch(sampleRate) : undefined;
    const channels = this.watch?.isMixSafe ? 1 : stream.options.channels;
    if (startsStretch || channels !== this.channels) {
      library.configure({ ...stream.options, channels });
      library.decodeFrames(part.lead);
      this.channels = channels;
    }
    const decoded = library.decodeFrames(part.packets).channelData;
    const channelData = Array.from({ length: channels }, (_, index) => fit(decoded[index], part));
    this.watch?.hear(channelData);
    return { channelData, sampleRate, time };
  }

  free(): void {
    this.library?.then((library) => library.free()).catch(() => undefined);
  }
}

async function openLibrary(): Promise<OpusPacketDecoder> {
  return (await optional('@audio/decode-opus/core', () => import('@audio/decode-opus/core'))).createOpusDecoder();
}

/** Decodes the parts of one stretch, on any thread. */
export async function decodeOpusStretch(parts: Part[]): Promise<AudioBlock[]> {
  const blocks: AudioBlock[] = [];
  for await (const block of decodeParts(parts)) blocks.push(block);
  return blocks;
}

const isInStretch = (part: Part): part is OpusPart => isCoded(part) && part.stream.hasStretches;

/** Gathers whole stretches. Any other part comes alone. */
async function* toStretches(parts: AsyncIterable<Part>): AsyncGenerator<Part[]> {
  const stretch: Part[] = [];
  for await (const part of parts) {
    if (stretch.length > 0 && (!isInStretch(part) || part.startsStretch)) yield stretch.splice(0);
    stretch.push(part);
  }
  if (stretch.length > 0) yield stretch;
}

/**
 * Decodes the parts that are Opus.
 * @param decodeStretch Takes whole stretches, several at a time. Without it, each part is decoded as it comes.
 */
export async function* decodeParts(
  parts: AsyncIterable<Part> | Part[],
  decodeStretch?: typeof decodeOpusStretch,
): AsyncGenerator<AudioBlock> {
  const decoder = new OpusDecoder();
  try {
    if (!decodeStretch || Array.isArray(parts)) {
      for await (const part of parts) yield await decoder.decode(part);
      return;
    }
    const start = async (group: Part[]): Promise<AudioBlock[]> =>
      isInStretch(group[0]) ? decodeStretch(group) : [await decoder.decode(group[0])];
    for await (const blocks of drainingFirst(parts, (sound) => workAhead(toStretches(sound), start))) yield* blocks;
  } finally {
    decoder.free();
  }
}
