import { MAX_GAP } from '../limits.js';

const LINE = /^(?:\[(\S+) @ [^\]]+\] )*\[(\w+)\] (.*)/;
const NUMBER = /^-?(?:[\d.]+|nan)$/;
const STREAM = /^ +Stream #0:\d+\S*: (\w+): /;
const DURATION = /^ {2}Duration: (?:(\d+):(\d+):([\d.]+)|N\/A)(?:, start: (-?[\d.]+))?/;
/** ffmpeg tries out the picture too, and complains of one that begins between key frames. */
const VIDEO_DECODER = /^(?:h26\d|hevc|mpeg\dvideo|mpeg4|vp\d|av1|vc1|mjpeg|png|NULL)$/;
/** Formats that are bare frames. ffmpeg makes up their time stamps, so nothing tells how much a damaged stretch held. */
const UNSTAMPED_FORMATS = ['aac', 'loas', 'ac3', 'eac3', 'dts', 'mp3', 'amr'];
/** Time stamps may stray this many seconds from the count of samples. */
const JITTER = 0.1;
/** A longer step back, in seconds, is a clock that starts again, as in two recordings joined. */
const MAX_OVERLAP = 1;
/** Seconds between two reports while the time stamps run evenly. A report on every frame would slow decoding. */
const REPORT_INTERVAL = 0.2;

/** Seconds at each end of a file in which a flaw is a frame cut in two, or an encoder's padding. */
export const EDGE = 0.5;

/**
 * An ffmpeg filter that logs a frame's place in the output and then its time stamp, both in seconds. It does so
 * wherever the stamps jump, and at intervals. Its variable 0 holds their last difference, and 1 the next report's place.
 */
export const REPORTING_FILTER =
  `asetpts='if(gte(N/SR,ld(1))+gt(abs(T-N/SR-ld(0)),${JITTER / 2}),` +
  `st(0,T-N/SR);st(1,N/SR+${REPORT_INTERVAL});print(N/SR);print(T));N/SR/TB'`;

/** What ffmpeg's log tells of its input, and of the times of the audio that it decodes. */
export class FfmpegLog {
  /** Whether the description of the input is complete. */
  isListed = false;
  /** ffmpeg's name for the container. */
  format = '';
  /** The least length in seconds that the header gives, if any. */
  duration?: number;
  /** The audio tracks, in the order of the file. */
  readonly tracks: { isDefault: boolean }[] = [];
  /** Whether the file holds a picture, or anything else that may outlast the audio. */
  hasOtherStreams = false;
  /** Whether ffmpeg met the end of the input before it expected to. */
  isCutShort = false;
  /** The first error. */
  error?: string;
  /** In a format without time stamps, how many seconds had been decoded at the first error past the start. */
  lostTimeAt?: number;
  /** Where the time stamps jump: the audio that comes after `seconds` of output belongs `offset` seconds later. */
  readonly jumps: { seconds: number; offset: number }[] = [];
  /** A jump of `step` seconds that the next report has yet to confirm. */
  suspected?: { seconds: number; step: number };
  private offset = 0;
  private isEstimated = false;
  /** Seconds of output at the last report, and at the start of the filter's count. */
  private seconds?: number;
  private countStart = 0;
  /** The first half of a report. */
  private place?: number;
  private unfinished = '';

  /** @param origin The time stamp, in seconds, that counts as 0. By default it is the file's first, as in a player. */
  constructor(private origin?: number) {}

  /** Takes the next piece of the log. */
  push(text: string): void {
    const lines = (this.unfinished + text).split(/\r?\n/);
    this.unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const [, context = '', level, message] = LINE.exec(line) ?? [];
      if (level === undefined) continue;
      if (level !== 'info') this.readComplaint(context, level, message);
      else if (NUMBER.test(message)) this.readNumber(Number(message));
      else if (!this.isListed) this.readListing(message);
    }
  }

  private readListing(message: string): void {
    this.isListed = /^(?:Stream mapping:|Output #)/.test(message);
    this.format ||= /^Input #0, (\w+)/.exec(message)?.[1] ?? '';
    const kind = STREAM.exec(message)?.[1];
    if (kind === 'Audio') this.tracks.push({ isDefault: message.includes('(default)') });
    else if (kind && !message.includes('(attached pic)')) this.hasOtherStreams = true;
    const [found, hours, minutes, seconds, start] = DURATION.exec(message) ?? [];
    if (found) this.origin ??= Number(start ?? 0);
    // An AVI file that was written to a pipe has a made-up length.
    if (hours && !this.isEstimated && this.format !== 'avi') {
      // Some containers count their length from time stamp 0, and others from their first.
      this.duration = 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds) - Math.max(0, Number(start ?? 0));
    }
  }

  private readComplaint(context: string, level: string, message: string): void {
    this.isEstimated ||= message.startsWith('Estimating duration');
    // In a file of unknown length, the last packet is always short.
    const isError = level !== 'warning' || (message.startsWith('Packet corrupt') && !this.isEstimated);
    if (!isError || VIDEO_DECODER.test(context)) return;
    // In MPEG streams a corrupt packet is a lost one. Elsewhere it is one that could not be read in full.
    const isShortRead = message.startsWith('Packet corrupt') && !context.startsWith('mpeg');
    this.isCutShort ||= isShortRead || /partial file|ended prematurely/.test(message);
    this.error ??= message.replace(/^(?:file|pipe):.*: /, '');
    if (UNSTAMPED_FORMATS.includes(this.format) && (this.seconds ?? 0) > EDGE) this.lostTimeAt ??= this.seconds;
  }

  private readNumber(value: number): void {
    const { place } = this;
    this.place = place === undefined ? value : undefined;
    if (place !== undefined) this.readReport(place, value);
  }

  private readReport(place: number, stamp: number): void {
    const previous = this.seconds;
    // Where the rate or the channels change, ffmpeg starts the filter anew, some time after its last report.
    if (place === 0 && previous !== undefined) {
      this.countStart =
        previous +
        Math.min(Math.max(stamp - (this.origin ?? 0) - this.offset - previous || 0, 0), REPORT_INTERVAL + JITTER);
    }
    const seconds = (this.seconds = this.countStart + place);
    if (UNSTAMPED_FORMATS.includes(this.format)) return;
    const stepNow = (): number => stamp - (this.origin ?? 0) - seconds - this.offset;
    const { suspected } = this;
    // One wild stamp, as where two recordings are joined, is no jump. The next report tells.
    if (suspected && stepNow() / suspected.step > 0.5) this.jump(suspected.seconds, suspected.step);
    const step = stepNow();
    if (previous === undefined && Math.abs(step) > 0) this.jumps.push({ seconds, offset: (this.offset = step) });
    this.suspected = previous !== undefined && Math.abs(step) > JITTER ? { seconds, step } : undefined;
  }

  private jump(seconds: number, step: number): void {
    // A broadcast may switch to any other clock.
    if (step < -MAX_OVERLAP || (step > MAX_GAP && this.format.startsWith('mpeg')))
      this.origin = (this.origin ?? 0) + step;
    else this.jumps.push({ seconds, offset: (this.offset += step) });
  }
}
