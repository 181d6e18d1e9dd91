import { checkChoice, checkInteger, checkOptions, describeValue } from '../checks.js';
import { ChannelMixer } from './mixer.js';

/** How one sample is stored, by ffmpeg's names. `mulaw` and `alaw` are G.711, as telephony sends it. */
export type PcmFormat =
  | 'u8'
  | 's8'
  | 's16le'
  | 's16be'
  | 's24le'
  | 's24be'
  | 's32le'
  | 's32be'
  | 'f32le'
  | 'f32be'
  | 'f64le'
  | 'f64be'
  | 'mulaw'
  | 'alaw';

/** The layout of raw audio. */
export interface PcmOptions {
  /** How one sample is stored. */
  format: PcmFormat;
  /** How many channels are interleaved. Default 1. */
  channels?: number;
  /** The channel to keep, counting from 1. By default all are mixed. */
  channel?: number;
}

interface Codec {
  readonly size: number;
  /** The typed array, beside plain bytes, that holds such samples. */
  readonly array?: string;
  read(view: DataView, at: number): number;
}

/** The most channels that audio may have. */
export const MAX_CHANNELS = 1024;

const CODECS: Record<PcmFormat, Codec> = {
  u8: { size: 1, read: (view, at) => (view.getUint8(at) - 128) / 128 },
  s8: { size: 1, array: 'Int8Array', read: (view, at) => view.getInt8(at) / 128 },
  s16le: { size: 2, array: 'Int16Array', read: (view, at) => view.getInt16(at, true) / 2 ** 15 },
  s16be: { size: 2, read: (view, at) => view.getInt16(at) / 2 ** 15 },
  s24le: { size: 3, read: (view, at) => ((view.getInt8(at + 2) << 16) | view.getUint16(at, true)) / 2 ** 23 },
  s24be: { size: 3, read: (view, at) => ((view.getInt8(at) << 16) | view.getUint16(at + 1)) / 2 ** 23 },
  s32le: { size: 4, array: 'Int32Array', read: (view, at) => view.getInt32(at, true) / 2 ** 31 },
  s32be: { size: 4, read: (view, at) => view.getInt32(at) / 2 ** 31 },
  f32le: { size: 4, array: 'Float32Array', read: (view, at) => view.getFloat32(at, true) },
  f32be: { size: 4, read: (view, at) => view.getFloat32(at) },
  f64le: { size: 8, array: 'Float64Array', read: (view, at) => view.getFloat64(at, true) },
  f64be: { size: 8, read: (view, at) => view.getFloat64(at) },
  mulaw: { size: 1, read: (view, at) => expandMuLaw(view.getUint8(at)) / 2 ** 15 },
  alaw: { size: 1, read: (view, at) => expandALaw(view.getUint8(at)) / 2 ** 15 },
};

/** Every {@link PcmFormat}. */
export const PCM_FORMATS = /* @__PURE__ */ Object.keys(CODECS) as readonly PcmFormat[];

/**
 * Turns packets of raw audio into mono samples from -1 to 1. A packet may end anywhere, even within a sample. Channels
 * are mixed as {@link ChannelMixer} mixes them.
 *
 * @example
 * ```ts
 * import { PcmDecoder, SpeakerChangeDetector } from 'speaker-change';
 *
 * declare const packet: Uint8Array;
 * const decoder = new PcmDecoder({ format: 'mulaw' });
 * const detector = new SpeakerChangeDetector({ sampleRate: 8000 });
 * detector.push(decoder.decode(packet));
 * ```
 */
export class PcmDecoder {
  private readonly codec: Codec;
  private readonly format: PcmFormat;
  private readonly frameBytes: number;
  /** Where in a frame each wanted channel lies, in bytes. */
  private readonly offsets: number[];
  private readonly mixer = new ChannelMixer();
  /** The start of a frame that the last packet cut. */
  private readonly partial: Uint8Array;
  private partialBytes = 0;

  /** @param options The layout of the packets. */
  constructor(options: PcmOptions) {
    checkOptions('PcmDecoder', options, ['format', 'channels', 'channel']);
    this.format = checkChoice('format', options.format, PCM_FORMATS);
    this.codec = CODECS[this.format];
    const channels = checkInteger('channels', options.channels ?? 1, 1, MAX_CHANNELS);
    const { channel } = options;
    if (channel !== undefined) checkInteger('channel', channel, 1, channels);
    const wanted = channel === undefined ? Array.from({ length: channels }, (_, index) => index) : [channel - 1];
    this.offsets = wanted.map((index) => index * this.codec.size);
    this.frameBytes = channels * this.codec.size;
    this.partial = new Uint8Array(this.frameBytes);
  }

  /**
   * Decodes the next packet.
   * @param packet Bytes, or the format's own typed array, such as an `Int16Array` for `s16le`.
   * @returns The samples that the packet completes, in a new array.
   */
  decode(packet: ArrayBufferLike | ArrayBufferView): Float32Array {
    let bytes = this.bytesOf(packet);
    const out = new Float32Array(Math.floor((this.partialBytes + bytes.length) / this.frameBytes));
    let done = 0;
    if (this.partialBytes > 0 && out.length > 0) {
      const missing = this.frameBytes - this.partialBytes;
      this.partial.set(bytes.subarray(0, missing), this.partialBytes);
      this.readFrames(this.partial, out.subarray(0, ++done));
      bytes = bytes.subarray(missing);
      this.partialBytes = 0;
    }
    this.readFrames(bytes, out.subarray(done));
    const rest = bytes.subarray((out.length - done) * this.frameBytes);
    this.partial.set(rest, this.partialBytes);
    this.partialBytes += rest.length;
    return out;
  }

  private readFrames(bytes: Uint8Array, out: Float32Array): void {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const { frameBytes, codec } = this;
    const channels = this.offsets.map((offset, index) => {
      const samples = index === 0 ? out : new Float32Array(out.length);
      return readChannel(codec, view, offset, frameBytes, samples);
    });
    this.mixer.mix(channels, out);
  }

  private bytesOf(packet: ArrayBufferLike | ArrayBufferView): Uint8Array {
    const kind = describeValue(packet);
    if (kind === 'ArrayBuffer' || kind === 'SharedArrayBuffer') return new Uint8Array(packet as ArrayBufferLike);
    if (ArrayBuffer.isView(packet) && ['Uint8Array', 'DataView', this.codec.array].includes(kind)) {
      return new Uint8Array(packet.buffer, packet.byteOffset, packet.byteLength);
    }
    const got = typeof packet === 'string' ? 'text; decode base64 first' : kind;
    throw new TypeError(`packet must be bytes of ${this.format} audio, got ${got}`);
  }
}

/** The loop runs much faster on arguments than on the variables of a closure. */
function readChannel({ read }: Codec, view: DataView, offset: number, step: number, out: Float32Array): Float32Array {
  for (let i = 0, at = offset; i < out.length; i++, at += step) out[i] = read(view, at);
  return out;
}

function expandMuLaw(byte: number): number {
  const code = ~byte;
  const magnitude = ((((code & 15) << 3) + 132) << ((code >> 4) & 7)) - 132;
  return code & 128 ? -magnitude : magnitude;
}

function expandALaw(byte: number): number {
  const code = byte ^ 0x55;
  const exponent = (code >> 4) & 7;
  const magnitude = exponent === 0 ? ((code & 15) << 4) + 8 : (((code & 15) << 4) + 264) << (exponent - 1);
  return code & 128 ? magnitude : -magnitude;
}
