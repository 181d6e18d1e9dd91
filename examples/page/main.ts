import {
  formatDetection,
  OUTPUT_EXTENSIONS,
  type OutputFormat,
  ScoreCollector,
  type Segment,
  WaveformCollector,
} from 'speaker-change';
import sample from '../sample/conversation.flac';
import { Analysis, PEAK_SECONDS } from './analysis.js';
import { Chart } from './chart.js';
import { clock } from './look.js';
import { Player } from './player.js';
import { Recording } from './recording.js';
import { TurnList } from './turn-list.js';
import type { Settings } from './worker.js';

const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
const [fileInput, sensitivity] = ['file', 'sensitivity'].map(element<HTMLInputElement>);
const [method, format] = ['method', 'format'].map(element<HTMLSelectElement>);
const [microphone, download] = ['microphone', 'download'].map(element<HTMLButtonElement>);
const [status, problem, scroller] = ['status', 'problem', 'scroller'].map(element<HTMLElement>);
const progress = element<HTMLProgressElement>('progress');
const canvas = element<HTMLCanvasElement>('chart');

const worker = new Worker('worker.js', { type: 'module' });
const chart = new Chart(scroller, canvas);
const player = new Player(refresh);
const turnList = new TurnList(element('turns'), play);
let analysis: Analysis | undefined;
/** The source that is being opened. A later choice takes its place. */
let opening: { message: string } | undefined;
let frame = 0;

async function open(message: string, failure: string, load: () => Promise<Recording>): Promise<void> {
  const request = (opening = { message });
  problem.textContent = '';
  refresh();
  try {
    const recording = await load();
    if (opening !== request) return recording.stop?.();
    analysis?.recording.stop?.();
    scroller.scrollLeft = 0;
    analyse(recording);
  } catch (error) {
    if (opening !== request) return;
    problem.textContent = `${failure} (${(error as Error).message})`;
  }
  opening = undefined;
  refresh();
}

function openFile(file?: File): void {
  if (file) void open(`Reading ${file.name}…`, `This browser cannot read ${file.name}`, () => Recording.fromFile(file));
}

function analyse(recording: Recording): void {
  analysis?.cancel();
  player.stop();
  turnList.clear();
  const settings = { method: method.value as Settings['method'], sensitivity: sensitivity.valueAsNumber };
  analysis = new Analysis(recording, worker, settings, refresh);
  refresh();
}

function play(turn?: Segment): void {
  if (!analysis || !turn) return;
  player.toggle(analysis.recording, turn);
  chart.reveal(turn.start);
}

function describe({ recording, done, changes, speakers }: Analysis): string {
  const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
  if (recording.stop) return method.value === 'neural-file' ? 'Listening. Turns appear when you stop.' : 'Listening…';
  if (!done) return `Analysing ${recording.name}…`;
  const voices = method.value.startsWith('neural') ? `, ${count(speakers.size, 'speaker')}` : '';
  return `${recording.name} (${clock(recording.duration)}): ${count(changes.length, 'change')}${voices}`;
}

function refresh(): void {
  frame ||= requestAnimationFrame(render);
}

function render(): void {
  frame = 0;
  const isLive = Boolean(analysis?.recording.stop);
  const message = opening?.message ?? (analysis ? describe(analysis) : 'Nothing to hear yet.');
  if (status.textContent !== message) status.textContent = message;
  element('sensitivity-value').textContent = sensitivity.valueAsNumber.toFixed(2);
  microphone.textContent = isLive ? 'Stop the microphone' : 'Use the microphone';
  microphone.classList.toggle('live', isLive);
  progress.hidden = !opening && (!analysis || analysis.done || isLive);
  if (opening || !analysis) progress.removeAttribute('value');
  else progress.value = analysis.progress;
  download.disabled = !analysis?.done;
  element('result').hidden = !analysis;
  if (!analysis) return;
  chart.draw(analysis, player.position);
  if (!turnList.update(analysis, player.turn) || player.turn) refresh();
}

function save({ recording, changes, segments, scores, peaks }: Analysis): void {
  const kind = format.value as OutputFormat;
  const name = recording.name.replace(/(?<=.)\.[^.]*$/, '');
  const text = formatDetection({ changes, segments }, kind, {
    recording: name,
    duration: recording.duration,
    waveform: new WaveformCollector(1 / PEAK_SECONDS).push(Float32Array.from(peaks)).summary(),
    scores: scores.reduce((collector, point) => collector.push(point), new ScoreCollector()).points(),
  });
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = `${name}.${OUTPUT_EXTENSIONS[kind]}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

element('choose').onclick = () => fileInput.click();
element('sample').onclick = () => openFile(new File([sample], 'synthetic-sample.flac'));
fileInput.onchange = () => {
  openFile(fileInput.files?.[0]);
  fileInput.value = '';
};
microphone.onclick = () => {
  if (analysis?.recording.stop) analysis.recording.stop();
  else void open('Asking for the microphone…', 'The microphone is not available', Recording.fromMicrophone);
  refresh();
};
method.onchange = sensitivity.oninput = () => (analysis ? analyse(analysis.recording) : refresh());
download.onclick = () => analysis && save(analysis);
canvas.onclick = ({ offsetX }) => play(analysis && chart.turnAt(analysis, offsetX));
canvas.onpointermove = ({ offsetX }) =>
  canvas.classList.toggle('on-turn', !!analysis && !!chart.turnAt(analysis, offsetX));
worker.onerror = ({ message }) => {
  problem.textContent = `The detector failed (${message})`;
};
scroller.onscroll = window.onresize = matchMedia('(prefers-color-scheme: dark)').onchange = refresh;
window.onkeydown = ({ key }: KeyboardEvent) => void (key === 'Escape' && player.stop());
window.ondragover =
  window.ondragleave =
  window.ondrop =
    (event: DragEvent) => {
      event.preventDefault();
      document.body.classList.toggle('dragging', event.type === 'dragover');
      if (event.type === 'drop') openFile(event.dataTransfer?.files[0]);
    };
refresh();
