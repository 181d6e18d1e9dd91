import { checkNumber } from '../checks.js';
import type { ScorePoint } from '../events.js';

/** The outline of a recording, for drawing. */
export interface Waveform {
  /** The greatest magnitude in each of a row of equal stretches. The last stretch may be shorter. */
  peaks: Float32Array;
  /** The length of one stretch, in seconds. */
  secondsPerPeak: number;
  /** Of the recording, in seconds. */
  duration: number;
}

/** Collectors keep at most this many values; when full, they keep the greater of each two. */
const CAPACITY = 2048;

/**
 * Collects a {@link Waveform} from a stream of any length, in 8 kB.
 *
 * @example
 * ```ts
 * import { WaveformCollector } from 'speaker-change';
 *
 * declare const samples: Float32Array;
 * const waveform = new WaveformCollector(16_000).push(samples).summary();
 * ```
 */
export class WaveformCollector {
  private readonly sampleRate: number;
  private readonly peaks = new Float32Array(CAPACITY);
  private samplesPerPeak = 1;
  private samples = 0;

  /** @param sampleRate In Hz. */
  constructor(sampleRate: number) {
    this.sampleRate = checkNumber('sampleRate', sampleRate, 1, 1e6);
  }

  /** Takes the next mono samples. */
  push(chunk: Float32Array): this {
    const { peaks } = this;
    for (let read = 0; read < chunk.length;) {
      if (this.samples === CAPACITY * this.samplesPerPeak) {
        for (let i = 0; i < CAPACITY / 2; i++) peaks[i] = Math.max(peaks[2 * i], peaks[2 * i + 1]);
        peaks.fill(0, CAPACITY / 2);
        this.samplesPerPeak *= 2;
      }
      const index = Math.floor(this.samples / this.samplesPerPeak);
      const count = Math.min(chunk.length - read, (index + 1) * this.samplesPerPeak - this.samples);
      let peak = peaks[index];
      for (const end = read + count; read < end; read++) if (Math.abs(chunk[read]) > peak) peak = Math.abs(chunk[read]);
      peaks[index] = peak;
      this.samples += count;
    }
    return this;
  }

  /** The outline so far. */
  summary(): Waveform {
    return {
      peaks: this.peaks.slice(0, Math.ceil(this.samples / this.samplesPerPeak)),
      secondsPerPeak: this.samplesPerPeak / this.sampleRate,
      duration: this.samples / this.sampleRate,
    };
  }
}

/**
 * Collects `score` events from a stream of any length. It thins the curve as it grows, and keeps the peaks.
 *
 * @example
 * ```ts
 * import { ScoreCollector, SpeakerChangeDetector } from 'speaker-change';
 *
 * const scores = new ScoreCollector();
 * new SpeakerChangeDetector({ sampleRate: 16_000 }).on('score', (point) => scores.push(point));
 * ```
 */
export class ScoreCollector {
  private kept: ScorePoint[] = [];
  private stride = 1;
  private count = 0;

  /** Takes the next point. */
  push({ time, value }: ScorePoint): this {
    if (this.count === CAPACITY * this.stride) {
      this.kept = this.kept.filter((point, i, all) =>
        i % 2 ? point.value > all[i - 1].value : point.value >= all[i + 1].value,
      );
      this.stride *= 2;
    }
    if (!Number.isFinite(value)) return this;
    const index = Math.floor(this.count++ / this.stride);
    if (index === this.kept.length || value > this.kept[index].value) this.kept[index] = { time, value };
    return this;
  }

  /** The curve so far. */
  points(): ScorePoint[] {
    return [...this.kept];
  }
}
