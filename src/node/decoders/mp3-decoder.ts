import { type AudioBlock, optional, sliceBlock } from './decoder.js';
import { type FileHeader, type Frame, frameAt } from './mp3-frame.js';
import { MidExtractor, RESERVOIR_BYTES } from './mp3-mid.js';

type Library = Awaited<ReturnType<typeof import('@audio/decode-mp3').decoder>>;

/** Samples by which any decoder's output is late. */
const DECODER_DELAY = 529;
/** Each change between stereo and mono decodes some frames twice, so mono waits for this many that allow it. */
const STEADY_FRAMES = 8;
/** Bytes of a frame that are not data, at most. */
const FRAME_OVERHEAD = 38;
/** Enough of the smallest frames to fill the reservoir, and one more. */
const KEPT_FRAMES = 10;

/** Frames that are all mixed to mono, or all left as they are. */
interface Run {
  /** Frames that bring the decoder to the state in which the run begins. */
  lead: Buffer[];
  frames: Buffer[];
}

/** The last frame, whose sound runs on into the next, and those before it that may hold its data. */
function leadIn(frames: Buffer[]): Buffer[] {
  let first = frames.length - 1;
  for (let bytes = 0; first > 0 && bytes < RESERVOIR_BYTES;) bytes += frames[--first].length - FRAME_OVERHEAD;
  return frames.slice(first);
}

/** Decodes the frames of one file, at one rate, and leaves out the encoder's padding. */
export class Mp3Decoder {
  private readonly extractor = new MidExtractor();
  private readonly recent: Buffer[] = [];
  /** A mono frame holds all of its own data, so the last one is enough. */
  private monoLead: Buffer[] = [];
  private steadyFrames = 0;
  private position = 0;

  private constructor(
    private readonly library: Library,
    private readonly mayMix: boolean,
    private readonly header?: FileHeader,
  ) {}

  /** @param mayMix Whether the mean of the channels may stand for them. */
  static async open(mayMix: boolean, header?: FileHeader): Promise<Mp3Decoder> {
    const { decoder } = await optional('@audio/decode-mp3', () => import('@audio/decode-mp3'));
    return new Mp3Decoder(await decoder(), mayMix, header);
  }

  *decode(frames: Buffer[]): Generator<AudioBlock> {
    for (const run of this.toRuns(frames)) {
      if (run.lead.length > 0) this.library.decode(Buffer.concat(run.lead));
      const { channelData, sampleRate } = this.library.decode(Buffer.concat(run.frames));
      // Mono comes out as two equal channels.
      const channels = Math.max(...run.frames.map((frame) => (frameAt(frame, 0) as Frame).channels));
      yield* this.trim({ channelData: channelData.slice(0, channels), sampleRate });
    }
  }

  free(): void {
    this.library.free();
  }

  private toRuns(frames: Buffer[]): Run[] {
    const runs: Run[] = [];
    for (const frame of frames) {
      const wasMixed = this.steadyFrames > STEADY_FRAMES;
      const mono = this.mayMix ? this.extractor.extract(frame) : undefined;
      this.steadyFrames = mono ? this.steadyFrames + 1 : 0;
      const isMixed = mono !== undefined && this.steadyFrames > STEADY_FRAMES;
      if (isMixed !== wasMixed) runs.push({ lead: isMixed ? this.monoLead : leadIn(this.recent), frames: [] });
      if (runs.length === 0) runs.push({ lead: [], frames: [] });
      runs[runs.length - 1].frames.push(isMixed ? mono : frame);
      if (mono) this.monoLead = [mono];
      if (this.recent.push(frame) > KEPT_FRAMES) this.recent.shift();
    }
    return runs;
  }

  private *trim(block: AudioBlock): Generator<AudioBlock> {
    const at = this.position;
    this.position += block.channelData[0].length;
    const { padding, samples = 0 } = this.header ?? {};
    if (!padding || samples === 0) return yield block;
    const offset = (position: number): number => Math.max(0, Math.min(position, samples) - at);
    yield sliceBlock(block, offset(padding.start + DECODER_DELAY), offset(samples - padding.end + DECODER_DELAY));
    // Frames may follow that the header did not count.
    if (this.position > samples) yield sliceBlock(block, offset(samples));
  }
}
