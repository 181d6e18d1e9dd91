import {
  type Detection,
  formatDetection,
  OUTPUT_EXTENSIONS,
  type OutputFormat,
  ScoreCollector,
  WaveformCollector,
} from 'speaker-change';
import { type Analysis, PEAK_SECONDS } from './analysis.js';
import type { Recording } from './recording.js';
import { toWav } from './wav.js';

export function downloadResult({ recording, scores, peaks }: Analysis, named: Detection, format: OutputFormat): void {
  const name = recording.name.replace(/(?<=.)\.[^.]*$/, '');
  const text = formatDetection(named, format, {
    recording: name,
    duration: recording.duration,
    waveform: new WaveformCollector(1 / PEAK_SECONDS).push(Float32Array.from(peaks)).summary(),
    scores: scores.reduce((collector, point) => collector.push(point), new ScoreCollector()).points(),
  });
  download(`${name}.${OUTPUT_EXTENSIONS[format]}`, new Blob([text]));
}

export function downloadAudio(recording: Recording): void {
  download(`${recording.name}.wav`, toWav(recording.read(0, recording.length)));
}

function download(name: string, content: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}
