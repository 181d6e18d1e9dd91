import { createWriteStream, rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { isNativeError } from 'node:util/types';
import { ByteReader } from '../byte-reader.js';
import { AudioFileError, cutShortAt, damagedAt } from '../errors.js';
import type { Source } from '../source.js';
import { CONTAINER_HEAD, declaredSize, needsSeeking } from './containers.js';
import { type AudioBlock, blockLength, sliceBlock, type Warn } from './decoder.js';
import { EDGE, type FfmpegLog } from './ffmpeg-log.js';
import { type FfmpegRun, runFfmpeg } from './ffmpeg-run.js';
import { decodeWav } from './wav.js';

/** Bounds the audio that waits for a jump to be confirmed, should the time stamps never settle. */
const MAX_HELD_BLOCKS = 64;

/** What to ask of ffmpeg. */
export interface FfmpegRequest {
  /** Makes the error for when there is no ffmpeg. */
  whenMissing: (cause: Error) => AudioFileError;
  warn: Warn;
  /** The audio track, counting from 1. By default it is the one that the file marks as such, or else the first. */
  track?: number;
  /** The time stamp, in seconds, that counts as 0. By default it is the input's first. */
  origin?: number;
}

function fromStart({ replay }: Source): ByteReader {
  if (!replay.isAvailable) throw new AudioFileError('its audio begins too far in for a pipe; save it as a file first');
  return new ByteReader(replay.open());
}

/** Yields the blocks of a run, each once the log has told all about it. */
async function* reportedBlocks({ log, output }: FfmpegRun, warn: Warn): AsyncGenerator<AudioBlock> {
  const held: AudioBlock[] = [];
  for await (const block of (await output.peek(1)).length > 0 ? decodeWav(output, warn) : []) {
    // A report is written before its audio, but to another pipe. Two turns of the event loop bring it in.
    await setImmediate();
    await setImmediate();
    held.push(block);
    if (!log.suspected || held.length > MAX_HELD_BLOCKS) yield* held.splice(0);
  }
  yield* held;
}

/** Yields the blocks of a run, each with its time if the time stamps jump there. Returns the time of their end. */
async function* stampedBlocks(run: FfmpegRun, warn: Warn): AsyncGenerator<AudioBlock, number> {
  const { log } = run;
  let [samples, seconds, offset] = [0, 0, 0];
  for await (let block of reportedBlocks(run, warn)) {
    const { sampleRate } = block;
    const end = samples + blockLength(block);
    seconds = end / sampleRate;
    const samplesUntil = (place: number): number => Math.max(0, Math.round(place * sampleRate) - samples);
    if (log.lostTimeAt !== undefined && seconds > log.lostTimeAt + 2 * EDGE) {
      yield sliceBlock(block, 0, samplesUntil(log.lostTimeAt));
      throw damagedAt(log.lostTimeAt);
    }
    for (let jump; (jump = log.jumps.at(0)) && jump.seconds < seconds; log.jumps.shift()) {
      const before = samplesUntil(jump.seconds);
      yield sliceBlock(block, 0, before);
      samples += before;
      offset = jump.offset;
      block = { ...sliceBlock(block, before), time: samples / sampleRate + offset };
    }
    yield block;
    samples = end;
  }
  return seconds + offset;
}

function explainFailure({ tracks, format, error }: FfmpegLog, track = 1): string {
  if (format && tracks.length === 0) return 'it has no audio track';
  if (format && track > tracks.length) return `there is no audio track ${track}; it has ${tracks.length}`;
  if (error?.includes('moov atom')) return 'it is an MP4 file without its index, as when it is cut short';
  return `ffmpeg cannot read it as audio: ${error ?? 'it stopped without decoding any'}`;
}

function endsEarly({ duration = 0, hasOtherStreams, tracks, isCutShort }: FfmpegLog, endTime: number): boolean {
  // The length is that of the longest stream, so only a lone one must reach it.
  return isCutShort || (!hasOtherStreams && tracks.length === 1 && endTime < duration - EDGE);
}

async function* decodeTrack(source: Source, head: Buffer, request: FfmpegRequest): AsyncGenerator<AudioBlock> {
  const { track, origin, warn } = request;
  let input = source.path ?? fromStart(source);
  let run = runFfmpeg(input, track ?? 1, origin);
  try {
    // The first track is nearly always the default one, so we start on it rather than run ffmpeg twice.
    await run.listed;
    const defaultTrack = 1 + run.log.tracks.findIndex(({ isDefault }) => isDefault);
    if (track === undefined && defaultTrack > 1) {
      run.stop();
      run = runFfmpeg((input = source.path ?? fromStart(source)), defaultTrack, origin);
    }
    source.replay.forget();
    const endTime = yield* stampedBlocks(run, warn);

    const { log } = run;
    const status = await run.finished();
    if (isNativeError(status)) throw request.whenMissing(status);
    const isUnread = endTime === 0 && (log.error !== undefined || (log.duration ?? 0) > 0);
    if (status !== 0 || isUnread) throw new AudioFileError(explainFailure(log, track));
    const size = typeof input === 'string' ? source.size : input.length;
    if (endsEarly(log, endTime) || (size ?? Infinity) < declaredSize(head)) warn(cutShortAt(endTime));
    else if (log.error) warn(`some audio may be missing; ffmpeg says: ${log.error}`);
  } finally {
    run.stop();
  }
}

/** Decodes a source from its first byte with the ffmpeg on the PATH. */
export async function* decodeWithFfmpeg(source: Source, request: FfmpegRequest): AsyncGenerator<AudioBlock> {
  const isKept = source.replay.isAvailable;
  const head = isKept ? await fromStart(source).peek(CONTAINER_HEAD) : Buffer.alloc(0);
  if (source.path !== undefined || !needsSeeking(head)) return yield* decodeTrack(source, head, request);

  const folder = await mkdtemp(join(tmpdir(), 'speaker-change-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  process.once('exit', remove);
  try {
    const [path, bytes] = [join(folder, 'audio'), fromStart(source)];
    source.replay.forget();
    await pipeline(bytes.rest(), createWriteStream(path));
    yield* decodeTrack({ ...source, path, size: bytes.length }, head, request);
  } finally {
    process.off('exit', remove);
    remove();
  }
}
