import { resolve } from 'node:path';
import { ByteReader } from '../byte-reader.js';
import { AudioFileError, type NeedsFfmpeg } from '../errors.js';
import { type AudioBlock, blockLength, type Warn } from './decoder.js';
import { decodeWav } from './wav.js';

const MAX_LOG_LENGTH = 4096;

function ffmpegArguments(input: string | ByteReader): string[] {
  // With the protocol spelled out, no file name is taken for an option or an address, nor can a playlist name one.
  const [protocol, name] = typeof input === 'string' ? ['file', resolve(input)] : ['pipe', '0'];
  return [
    ...['-nostdin', '-v', 'error', '-protocol_whitelist', protocol, '-i', `${protocol}:${name}`, '-map', '0:a:0'],
    // Silence fills gaps and a late start, so that times are those that a player shows.
    ...['-af', 'aresample=async=1:first_pts=0', '-c:a', 'pcm_f32le', '-map_metadata', '-1', '-f', 'wav', 'pipe:1'],
  ];
}

function summarise(log: string): string {
  if (log.includes('matches no streams')) return 'it has no audio track';
  if (log.includes('partial file')) return 'it is cut short, or is an MP4 or M4A file that cannot be read from a pipe';
  return log.split(/\r?\n/)[0].replace(/^(\[.*?\] |(file|pipe):.*: )/, '');
}

/** Decodes a file, or the rest of a stream, with the ffmpeg on the PATH. */
export async function* decodeWithFfmpeg(
  input: string | ByteReader,
  reason: NeedsFfmpeg,
  warn: Warn,
): AsyncGenerator<AudioBlock> {
  const [{ spawn }, { pipeline }] = await Promise.all([import('node:child_process'), import('node:stream/promises')]);
  const child = spawn('ffmpeg', ffmpegArguments(input), { windowsHide: true });
  const exit = new Promise<number | null | Error>((settle) => child.on('error', settle).on('close', settle));
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (log = (log + text).slice(0, MAX_LOG_LENGTH)));
  let inputError: unknown;
  if (typeof input !== 'string') {
    pipeline(input.rest(), child.stdin).catch((error: NodeJS.ErrnoException) => {
      // If ffmpeg stopped reading, its exit status says why.
      if (error.code !== 'EPIPE' && error.code !== 'ERR_STREAM_PREMATURE_CLOSE') inputError = error;
    });
  }
  try {
    const output = new ByteReader(child.stdout);
    let hasSamples = false;
    for await (const block of (await output.peek(1)).length > 0 ? decodeWav(output, warn) : []) {
      hasSamples ||= blockLength(block) > 0;
      yield block;
    }
    const status = await exit;
    if (status instanceof Error) {
      throw new AudioFileError(`${reason.message} needs ffmpeg, which is not on the PATH`, { cause: status });
    }
    if (inputError) throw inputError;
    if (status !== 0 || (log && !hasSamples)) {
      throw new AudioFileError(`ffmpeg cannot read it as audio: ${summarise(log) || 'it was stopped'}`);
    }
    if (log) warn(`some audio may be missing; ffmpeg says: ${summarise(log)}`);
  } finally {
    child.stdout.destroy();
    child.kill('SIGKILL');
  }
}
