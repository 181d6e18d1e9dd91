import type { Segment } from 'speaker-change';
import type { Analysis } from './analysis.js';
import { clock, colourOf } from './look.js';

/** New buttons in one frame, so that a long recording's turns do not freeze the page. */
const BATCH = 100;

/** A button for each turn. */
export class TurnList {
  private readonly buttons = new Map<Segment, HTMLButtonElement>();

  constructor(
    private readonly list: HTMLElement,
    private readonly onPick: (turn: Segment) => void,
  ) {}

  clear(): void {
    this.list.replaceChildren();
    this.buttons.clear();
  }

  /** Returns whether every turn is shown. */
  update({ turns, speakers }: Analysis, playing?: Segment): boolean {
    // The last one shown may have grown.
    const first = Math.max(0, this.buttons.size - 1);
    for (const turn of turns.slice(first, first + BATCH)) {
      const button = this.buttons.get(turn) ?? this.add(turn, speakers.get(turn.speaker) ?? 0);
      button.children[1].textContent = `${clock(turn.start, 1)}–${clock(turn.end, 1)}`;
    }
    for (const [turn, button] of this.buttons) {
      if (button.ariaPressed !== String(turn === playing)) button.ariaPressed = String(turn === playing);
    }
    return this.buttons.size === turns.length;
  }

  private add(turn: Segment, speakerIndex: number): HTMLButtonElement {
    const button = this.list.appendChild(document.createElement('li')).appendChild(document.createElement('button'));
    button.style.setProperty('--speaker', colourOf(speakerIndex));
    button.appendChild(document.createElement('b')).textContent = turn.speaker;
    button.append(' ', document.createElement('span'));
    button.onclick = () => this.onPick(turn);
    this.buttons.set(turn, button);
    return button;
  }
}
