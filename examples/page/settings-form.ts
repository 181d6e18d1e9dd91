import { element, setText } from './dom.js';
import type { Settings } from './protocol.js';

const MOST_SPEAKERS = 20;

/** The method, the number of speakers and the sensitivity. */
export class SettingsForm {
  private readonly method = element<HTMLSelectElement>('method');
  private readonly speakers = element<HTMLSelectElement>('speaker-count');
  private readonly sensitivity = element<HTMLInputElement>('sensitivity');

  constructor(onChange: () => void) {
    for (let number = 1; number <= MOST_SPEAKERS; number++) this.speakers.add(new Option(String(number)));
    element('settings').oninput = () => {
      this.render();
      onChange();
    };
    this.render();
  }

  read(): Settings {
    return {
      method: this.method.value as Settings['method'],
      sensitivity: this.sensitivity.valueAsNumber,
      speakers: Number(this.speakers.value) || undefined,
    };
  }

  private render(): void {
    const { method, sensitivity } = this.read();
    this.speakers.disabled = method !== 'neural';
    element('changes-only').hidden = method === 'neural';
    setText(element('sensitivity-value'), sensitivity.toFixed(2));
  }
}
