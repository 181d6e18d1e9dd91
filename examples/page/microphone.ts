import { Resampler } from 'speaker-change/signal';
import captureSource from './capture.worklet.js';
import { SAMPLE_RATE } from './protocol.js';
import { Recording } from './recording.js';

/** An app that needs no samples calls `attachDetector` from `speaker-change/web` in place of all this. */
export async function recordMicrophone(): Promise<Recording> {
  try {
    const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
    return await record(await navigator.mediaDevices.getUserMedia({ audio }));
  } catch (cause) {
    throw new Error(`The microphone is not available (${(cause as Error).message}).`, { cause });
  }
}

async function record(stream: MediaStream): Promise<Recording> {
  const context = new AudioContext();
  const url = URL.createObjectURL(new Blob([captureSource], { type: 'text/javascript' }));
  await context.audioWorklet.addModule(url);
  URL.revokeObjectURL(url);
  const capture = new AudioWorkletNode(context, 'capture', { channelCount: 1, channelCountMode: 'explicit' });
  context.createMediaStreamSource(stream).connect(capture).connect(context.destination);

  const recording = new Recording('microphone');
  const resampler = new Resampler({ inputRate: context.sampleRate, outputRate: SAMPLE_RATE });
  capture.port.onmessage = ({ data }: MessageEvent<Float32Array>) => recording.append(resampler.push(data));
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
