import { AudioFileError } from '../errors.js';
import type { Needs } from './decoder.js';
import { packetSplitter } from './ogg-pages.js';
import type { PageDecoder } from './ogg.js';
import type { OpusStream } from './opus-decoder.js';
import { joinPackets, packetTicks } from './opus-packets.js';

const CLOCK_RATE = 48_000;
const SPEECH_RATE = 16_000;
const HEAD_BYTES = 19;
const HEADER_PACKETS = 2;
/** Bounds a part, since a packet of two bytes can hold 120 ms in each channel. */
const PACKETS_PER_PART = 32;
/** Three times the 80 ms that RFC 7845 asks for after a seek. */
const LEAD_TICKS = 11_520;
const STRETCH_SECONDS = 20;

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

/** The last packets, as many as a new decoder must hear before its output is right. */
function leadIn(packets: Uint8Array[]): Uint8Array[] {
  let first = packets.length;
  for (let ticks = 0; first > 0 && ticks < LEAD_TICKS;) ticks += packetTicks(packets[--first]);
  return packets.slice(first);
}

function readHead(head: Buffer, { fast = false, mayMix = false }: Needs): OpusStream {
  const channels = head[9];
  const hasMapping = head[18] !== 0;
  if (head.length < HEAD_BYTES + (hasMapping ? 2 + channels : 0)) {
    throw new AudioFileError('the Opus header is cut short');
  }
  // What was recorded at 16 kHz or less holds nothing more at 48 kHz, and would only be resampled back.
  const recordedRate = head.readUInt32LE(12);
  const isNarrow = recordedRate > 0 && recordedRate <= SPEECH_RATE;
  const mapping = { streamCount: head[19], coupledStreamCount: head[20], channelMappingTable: channelMapping(head) };
  return {
    options: {
      sampleRate: isNarrow || fast ? SPEECH_RATE : CLOCK_RATE,
      channels,
      outputGain: head.readInt16LE(16),
      ...(hasMapping && mapping),
    },
    mayMix: fast && mayMix && channels === 2 && !hasMapping,
    // Narrow mono is quick to decode, and a stretch of many channels would be large.
    hasStretches: fast && (channels === 2 || (channels === 1 && !isNarrow)),
  };
}

/** Cuts the stream with this identification header (RFC 7845) into parts, which know their length undecoded. */
export function openOpus(head: Buffer, needs: Needs): PageDecoder {
  const stream = readHead(head, needs);
  const { sampleRate } = stream.options;
  const toSamples = (ticks: number): number => Math.round((ticks * sampleRate) / CLOCK_RATE);
  const preSkip = toSamples(head.readUInt16LE(10));
  let split = packetSplitter();
  let recent: Uint8Array[] = [];
  let [packetCount, position, stretchEnd] = [0, 0, 0];
  return {
    clockRate: CLOCK_RATE,
    losePages() {
      split = packetSplitter();
      packetCount = HEADER_PACKETS;
    },
    *decode(page) {
      const all = split(page);
      // Without a bad packet, the page's clock shows the gap.
      const audio = all.slice(Math.max(0, HEADER_PACKETS - packetCount)).filter((packet) => packetTicks(packet) > 0);
      packetCount += all.length;
      // The last page's clock cuts off the encoder's padding.
      const end = page.isLast && toSamples(page.granule) > position ? toSamples(page.granule) : Infinity;
      for (let first = 0; first < audio.length; first += PACKETS_PER_PART) {
        const some = audio.slice(first, first + PACKETS_PER_PART);
        // A packet of several streams is framed in another way.
        const packets = stream.options.streamCount === undefined ? joinPackets(some) : some;
        const samples = toSamples(packets.reduce((ticks, packet) => ticks + packetTicks(packet), 0));
        const skip = Math.max(0, preSkip - position);
        const length = Math.max(0, Math.min(samples, end - position) - skip);
        const startsStretch = position >= stretchEnd;
        if (startsStretch) stretchEnd = stream.hasStretches ? position + STRETCH_SECONDS * sampleRate : Infinity;
        yield { stream, startsStretch, lead: recent, packets, skip, length, sampleRate };
        recent = leadIn([...recent, ...packets]);
        position += samples;
      }
    },
  };
}
