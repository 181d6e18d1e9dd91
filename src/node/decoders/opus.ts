import { AudioFileError } from '../errors.js';
import { blockLength, optional } from './decoder.js';
import { packetSplitter } from './ogg-pages.js';
import type { PageDecoder } from './ogg.js';

const CLOCK_RATE = 48_000;
const HEAD_BYTES = 19;
const HEADER_PACKETS = 2;
/** Bounds a block, since a packet of two bytes can hold 120 ms in each channel. */
const PACKETS_PER_BLOCK = 32;

/** Surround channels by their count: where each, in the order of WAV files, lies in the order of Ogg. */
const SURROUND_ORDER: Record<number, number[] | undefined> = {
  3: [0, 2, 1],
  5: [0, 2, 1, 3, 4],
  6: [0, 2, 1, 5, 3, 4],
  7: [0, 2, 1, 6, 5, 3, 4],
  8: [0, 2, 1, 7, 5, 6, 3, 4],
};

function channelMapping(head: Buffer): number[] {
  const table = [...head.subarray(21, 21 + head[9])];
  const isSurround = head[18] === 1;
  return (isSurround && SURROUND_ORDER[table.length]?.map((index) => table[index])) || table;
}

/** Opens a decoder for the stream with this identification header (RFC 7845). */
export async function openOpus(head: Buffer): Promise<PageDecoder> {
  const channels = head[9];
  const hasMapping = head[18] !== 0;
  if (head.length < HEAD_BYTES + (hasMapping ? 2 + channels : 0)) {
    throw new AudioFileError('the Opus header is cut short');
  }
  // What was recorded at 16 kHz or less holds nothing more at 48 kHz, and would only be resampled back.
  const recordedRate = head.readUInt32LE(12);
  const sampleRate = recordedRate > 0 && recordedRate <= 16_000 ? 16_000 : CLOCK_RATE;
  const toSamples = (ticks: number): number => Math.round((ticks * sampleRate) / CLOCK_RATE);
  const preSkip = toSamples(head.readUInt16LE(10));

  const { createOpusDecoder } = await optional('@audio/decode-opus/core', () => import('@audio/decode-opus/core'));
  const decoder = await createOpusDecoder();
  decoder.configure({
    sampleRate,
    channels,
    outputGain: head.readInt16LE(16),
    ...(hasMapping && {
      streamCount: head[19],
      coupledStreamCount: head[20],
      channelMappingTable: channelMapping(head),
    }),
  });

  let split = packetSplitter();
  let [packetCount, decoded] = [0, 0];
  return {
    clockRate: CLOCK_RATE,
    losePages() {
      split = packetSplitter();
      packetCount = HEADER_PACKETS;
    },
    *decode(page) {
      const all = split(page);
      const packets = all.slice(Math.max(0, HEADER_PACKETS - packetCount));
      packetCount += all.length;
      // The last page's clock cuts off the encoder's padding.
      const end = page.isLast && toSamples(page.granule) > decoded ? toSamples(page.granule) : Infinity;
      for (let first = 0; first < packets.length; first += PACKETS_PER_BLOCK) {
        // A packet that cannot be decoded gives no samples, and the page's clock then shows the gap.
        const block = decoder.decodeFrames(packets.slice(first, first + PACKETS_PER_BLOCK));
        const [from, to] = [Math.max(0, preSkip - decoded), Math.max(0, end - decoded)];
        decoded += blockLength(block);
        yield { channelData: block.channelData.map((channel) => channel.subarray(from, to)), sampleRate };
      }
    },
    free: () => decoder.free(),
  };
}
