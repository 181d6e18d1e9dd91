// The framing of Opus packets (RFC 6716, section 3). The first byte tells the mode and how many frames follow.

/** The frame sizes of each mode, in ticks of 48 kHz. */
const SILK_TICKS = [480, 960, 1920, 2880];
const HYBRID_TICKS = [480, 960];
const CELT_TICKS = [120, 240, 480, 960];
const MAX_PACKET_TICKS = 5760;
const MAX_FRAME_BYTES = 1275;
const COUNT_MASK = 3;
/** In the first two bytes: the count is given, and so is each frame's length. */
const [COUNTED, OWN_LENGTHS] = [3, 0x80];
/** From here on, a length takes two bytes. */
const LONG_FRAME_BYTES = 252;

/** The ticks that a packet lasts. It is 0 for a bad packet. */
export function packetTicks(packet: Uint8Array): number {
  const configuration = packet[0] >> 3;
  const sizes = configuration < 12 ? SILK_TICKS : configuration < 16 ? HYBRID_TICKS : CELT_TICKS;
  const code = packet[0] & COUNT_MASK;
  const frames = code === COUNTED ? packet[1] & 63 : Math.min(code + 1, 2);
  const ticks = frames * sizes[configuration % sizes.length];
  return packet.length > 0 && ticks <= MAX_PACKET_TICKS ? ticks : 0;
}

const isOneFrame = (packet: Uint8Array): boolean =>
  (packet[0] & COUNT_MASK) === 0 && packet.length <= 1 + MAX_FRAME_BYTES;

function join(packets: Uint8Array[]): Uint8Array {
  const head = [packets[0][0] | COUNTED, OWN_LENGTHS | packets.length];
  for (let index = 0; index < packets.length - 1; index++) {
    const length = packets[index].length - 1;
    if (length < LONG_FRAME_BYTES) head.push(length);
    else head.push(LONG_FRAME_BYTES + (length & 3), (length - LONG_FRAME_BYTES) >> 2);
  }
  return Buffer.concat([Buffer.from(head), ...packets.map((packet) => packet.subarray(1))]);
}

/**
 * Joins like packets of one stream into long ones, which decode to the same samples. The decoder allocates memory for
 * each packet, which takes a tenth of its time on the usual 20 ms.
 */
export function joinPackets(packets: Uint8Array[]): Uint8Array[] {
  const joined: Uint8Array[] = [];
  for (let start = 0, end = 1; start < packets.length; start = end++) {
    const first = packets[start];
    const limit = Math.min(packets.length, isOneFrame(first) ? start + MAX_PACKET_TICKS / packetTicks(first) : end);
    while (end < limit && packets[end][0] === first[0] && isOneFrame(packets[end])) end++;
    joined.push(end - start > 1 ? join(packets.slice(start, end)) : first);
  }
  return joined;
}
