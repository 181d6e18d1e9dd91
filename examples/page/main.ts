import type { OutputFormat } from 'speaker-change';
import sample from '../sample/conversation.flac';
import { readAudioFile } from './audio-file.js';
import { element, setText } from './dom.js';
import { recordMicrophone } from './microphone.js';
import { Player } from './player.js';
import type { Recording } from './recording.js';
import { SettingsForm } from './settings-form.js';
import { SpeakerList } from './speaker-list.js';
import { Study } from './study.js';
import { Timeline } from './timeline.js';
import { TurnList } from './turn-list.js';
import { WorkerLink } from './worker-link.js';

const fileInput = element<HTMLInputElement>('file');
const [microphone, download] = ['microphone', 'download'].map(element<HTMLButtonElement>);
const progress = element<HTMLProgressElement>('progress');

const worker = new WorkerLink();
const player = new Player(refresh);
const settings = new SettingsForm(analyseAgain);
const turnList = new TurnList((turn) => timeline?.toggleTurn(turn));
const speakerList = new SpeakerList((label, name) => {
  study?.rename(label, name);
  refresh();
});
let study: Study | undefined;
let timeline: Timeline | undefined;
/** The source that is being opened. A later choice takes its place. */
let opening: { message: string } | undefined;
/** Why the last source could not be opened. It goes as soon as the user does something else. */
let refusal = '';
let frame = 0;

/** The open recording stays until the new one has loaded. */
async function open(message: string, load: () => Promise<Recording>): Promise<void> {
  if (study?.unsavedWork && !confirm(`Discard ${study.unsavedWork}? To save first, choose Cancel.`)) return;
  const request = (opening = { message });
  player.pause();
  dismissRefusal();
  try {
    const recording = await load();
    if (opening !== request) return recording.stop?.();
    study?.close();
    player.pause(0);
    study = new Study(recording, settings.read(), worker, refresh);
    timeline = new Timeline(study, player, refresh);
  } catch (error) {
    if (opening !== request) return;
    refusal = (error as Error).message;
  }
  opening = undefined;
  refresh();
}

function openFile(file?: File): void {
  if (file) void open(`Reading ${file.name}…`, () => readAudioFile(file));
}

function analyseAgain(): void {
  study?.analyse(settings.read());
  dismissRefusal();
}

function dismissRefusal(): void {
  refusal = '';
  refresh();
}

function refresh(): void {
  frame ||= requestAnimationFrame(render);
}

function render(): void {
  frame = 0;
  renderControls();
  element('result').hidden = !study || opening !== undefined;
  if (!study || !timeline || opening) return;
  timeline.draw();
  speakerList.update(study.result.speakers);
  turnList.update(study.result, timeline.playingTurn);
  element('overlap-key').hidden = study.result.detection.overlaps.length === 0;
  if (player.isPlaying) refresh();
}

function renderControls(): void {
  const isLive = study?.recording.isLive ?? false;
  const analysis = opening ? undefined : study?.analysis;
  setText(element('status'), opening?.message ?? study?.status ?? 'Nothing to hear yet.');
  setText(element('problem'), refusal || (analysis?.failure ?? ''));
  element('retry').hidden = !analysis?.failure;
  setText(microphone, isLive ? 'Stop the microphone' : 'Use the microphone');
  microphone.classList.toggle('live', isLive);
  const isAnalysing = analysis && !analysis.hasResult && !analysis.failure && !isLive;
  progress.hidden = !opening && !isAnalysing;
  if (analysis) progress.value = analysis.progress;
  else progress.removeAttribute('value');
  download.disabled = !analysis?.isDone;
  element('save-audio').hidden = !analysis || isLive || !analysis.recording.isFromMicrophone;
}

element('choose').onclick = () => fileInput.click();
element('sample').onclick = () => openFile(new File([sample], 'synthetic-sample.flac'));
fileInput.onchange = () => {
  openFile(fileInput.files?.[0]);
  fileInput.value = '';
};
microphone.onclick = ({ detail: clicks }) => {
  // The second click of a double click would undo the first.
  if (clicks > 1) return;
  if (study?.recording.stop) study.recording.stop();
  else void open('Asking for the microphone…', recordMicrophone);
  dismissRefusal();
};
element('retry').onclick = analyseAgain;
element('output').onclick = ({ target }) => void (target !== element('problem') && dismissRefusal());
element('save-audio').onclick = () => study?.saveAudio();
download.onclick = () => study?.saveResult(element<HTMLSelectElement>('format').value as OutputFormat);
window.onbeforeunload = (event) => void (study?.unsavedWork && event.preventDefault());
window.onresize = matchMedia('(prefers-color-scheme: dark)').onchange = refresh;
window.onkeydown = ({ key }: KeyboardEvent) => void (key === 'Escape' && player.pause());
window.ondragover =
  window.ondragleave =
  window.ondrop =
    (event: DragEvent) => {
      event.preventDefault();
      document.body.classList.toggle('dragging', event.type === 'dragover');
      if (event.type === 'drop') openFile(event.dataTransfer?.files[0]);
    };
refresh();
