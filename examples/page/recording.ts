import { Resampler, toMono } from 'speaker-change/signal';
import captureSource from './capture.worklet.js';

export const SAMPLE_RATE = 16_000;

/** Audio that the page keeps, to play turns and to try other settings. A live one fires `grow`. */
export class Recording extends EventTarget {
  /** Ends a live recording. None for a file, or once it has ended. */
  stop?: () => void;

  private constructor(
    readonly name: string,
    private channels: Float32Array[],
    public length: number,
  ) {
    super();
  }

  static async fromFile(file: File): Promise<Recording> {
    const buffer = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(await file.arrayBuffer());
    const channels = Array.from({ length: buffer.numberOfChannels }, (_, index) => buffer.getChannelData(index));
    return new Recording(file.name, channels, buffer.length);
  }

  /** An app that needs no samples calls `attachDetector` from `speaker-change/web` in place of all this. */
  static async fromMicrophone(): Promise<Recording> {
    const stream = await navigator.mediaDevices.getUserMedia({
      audio: { echoCancellation: false, noiseSuppression: false, autoGainControl: false },
    });
    const context = new AudioContext();
    const url = URL.createObjectURL(new Blob([captureSource], { type: 'text/javascript' }));
    await context.audioWorklet.addModule(url);
    URL.revokeObjectURL(url);
    const capture = new AudioWorkletNode(context, 'capture', { channelCount: 1, channelCountMode: 'explicit' });
    context.createMediaStreamSource(stream).connect(capture).connect(context.destination);

    const recording = new Recording('microphone', [new Float32Array(60 * SAMPLE_RATE)], 0);
    const resampler = new Resampler({ inputRate: context.sampleRate, outputRate: SAMPLE_RATE });
    capture.port.onmessage = ({ data }) => recording.append(resampler.push(data));
    recording.stop = () => {
      recording.stop = undefined;
      capture.port.onmessage = null;
      stream.getTracks().forEach((track) => track.stop());
      void context.close();
      recording.append(resampler.end());
    };
    stream.getAudioTracks()[0].onended = () => recording.stop?.();
    return recording;
  }

  get duration(): number {
    return this.length / SAMPLE_RATE;
  }

  /** A mono copy of the samples from `start` to `end`. */
  read(start: number, end: number): Float32Array {
    return toMono(this.channels.map((channel) => channel.slice(start, Math.min(end, this.length))));
  }

  private append(samples: Float32Array): void {
    if (this.length + samples.length > this.channels[0].length) {
      const larger = new Float32Array(2 * this.channels[0].length);
      larger.set(this.channels[0]);
      this.channels = [larger];
    }
    this.channels[0].set(samples, this.length);
    this.length += samples.length;
    this.dispatchEvent(new Event('grow'));
  }
}
