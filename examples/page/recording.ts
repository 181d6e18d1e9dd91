import { toMono } from 'speaker-change/signal';
import { SAMPLE_RATE } from './protocol.js';

/** Audio that the page keeps, to play it and to try other settings. A live one fires `grow`. */
export class Recording extends EventTarget {
  length: number;
  readonly isFromMicrophone: boolean;
  /** Whether the audio exists nowhere but in this page. */
  isUnsaved = false;
  /** Ends a live recording. None for a file, or once it has ended. */
  stop?: () => void;
  private channels: Float32Array[];

  /** @param channels A file's samples. The microphone has none yet. */
  constructor(
    readonly name: string,
    channels?: Float32Array[],
  ) {
    super();
    this.isFromMicrophone = !channels;
    this.channels = channels ?? [new Float32Array(0)];
    this.length = this.channels[0].length;
  }

  get isLive(): boolean {
    return this.stop !== undefined;
  }

  get duration(): number {
    return this.length / SAMPLE_RATE;
  }

  /** A mono copy of the samples from `start` to `end`. */
  read(start: number, end: number): Float32Array {
    return toMono(this.channels.map((channel) => channel.slice(start, Math.min(end, this.length))));
  }

  append(samples: Float32Array): void {
    const length = this.length + samples.length;
    if (length > this.channels[0].length) {
      const larger = new Float32Array(2 * length);
      larger.set(this.channels[0]);
      this.channels = [larger];
    }
    this.channels[0].set(samples, this.length);
    this.length = length;
    this.isUnsaved = length > 0;
    this.dispatchEvent(new Event('grow'));
  }
}
