import { element, resizeList, rowOf, setText } from './dom.js';
import { clock } from './look.js';
import type { Speaker } from './result.js';

/** A field for each speaker's name, beside their talk time. */
export class SpeakerList {
  private readonly list = element('speakers');
  private speakers: Speaker[] = [];

  constructor(onRename: (label: string, name: string) => void) {
    this.list.oninput = (event) =>
      onRename(this.speakers[rowOf(this.list, event)].speaker, (event.target as HTMLInputElement).value);
  }

  update(speakers: Speaker[]): void {
    if (speakers === this.speakers) return;
    this.speakers = speakers;
    element('speakers-section').hidden = speakers.length === 0;
    resizeList(this.list, element('speaker-row'), speakers.length).forEach((row, index) => {
      const { speaker, name = '', colour, talkTime, share } = speakers[index];
      const field = row.children[0] as HTMLInputElement;
      row.style.setProperty('--speaker', colour);
      field.placeholder = speaker;
      field.ariaLabel = `Name of ${speaker}`;
      // Names are trimmed, which must not swallow the space that is being typed.
      if (field.value.trim() !== name) field.value = name;
      setText(row.children[1], `${clock(talkTime)} · ${Math.round(100 * share)} %`);
    });
  }
}
