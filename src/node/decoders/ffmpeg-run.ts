import { spawn } from 'node:child_process';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isNativeError } from 'node:util/types';
import { ByteReader } from '../byte-reader.js';
import { FfmpegLog, REPORTING_FILTER } from './ffmpeg-log.js';

/** A running ffmpeg, which writes one audio track as WAV. */
export interface FfmpegRun {
  output: ByteReader;
  log: FfmpegLog;
  /** Waits until the log has described the input, or ffmpeg has ended. */
  listed: Promise<void>;
  /** Its exit status, or the error if it could not be started. Fails if the input stream did. */
  finished(): Promise<number | null | Error>;
  stop(): void;
}

function ffmpegArguments(input: string | ByteReader, track: number): string[] {
  // With the protocol spelled out, no file name is taken for an option or an address, nor can a playlist name one.
  const [protocol, name] = typeof input === 'string' ? ['file', resolve(input)] : ['pipe', '0'];
  return [
    ...['-nostdin', '-hide_banner', '-nostats', '-loglevel', 'repeat+level+info'],
    // Left to itself, ffmpeg closes some gaps in time and keeps others. It logs the stamps as they are, and we place them.
    ...['-copyts', '-protocol_whitelist', protocol, '-i', `${protocol}:${name}`, '-map', `0:a:${track - 1}`],
    ...['-af', REPORTING_FILTER],
    ...['-c:a', 'pcm_f32le', '-map_metadata', '-1', '-f', 'wav', 'pipe:1'],
  ];
}

/**
 * Starts the ffmpeg on the PATH.
 * @param input A file's path, or the bytes to pipe in.
 * @param track The audio track, counting from 1.
 * @param origin The time stamp, in seconds, that counts as 0. By default it is the input's first.
 */
export function runFfmpeg(input: string | ByteReader, track: number, origin?: number): FfmpegRun {
  const env = { ...process.env, AV_LOG_FORCE_NOCOLOR: '1' };
  const child = spawn('ffmpeg', ffmpegArguments(input, track), { windowsHide: true, env });
  const exit = new Promise<number | null | Error>((settle) => child.on('error', settle).on('close', settle));
  const log = new FfmpegLog(origin);
  const listed = new Promise<void>((settle) => {
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      log.push(text);
      if (log.isListed) settle();
    });
    void exit.then(() => settle());
  });
  let inputError: unknown;
  if (typeof input !== 'string') {
    pipeline(input.rest(), child.stdin).catch((error: NodeJS.ErrnoException) => {
      // If ffmpeg stopped reading, its exit status says why.
      if (error.code !== 'EPIPE' && error.code !== 'ERR_STREAM_PREMATURE_CLOSE') inputError = error;
    });
  }
  return {
    output: new ByteReader(child.stdout),
    log,
    listed,
    async finished() {
      const status = await exit;
      if (inputError && !isNativeError(status)) throw inputError;
      return status;
    },
    stop() {
      child.stdout.destroy();
      child.kill('SIGKILL');
    },
  };
}
