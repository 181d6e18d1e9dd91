import type { Segment } from 'speaker-change';
import { element, resizeList, rowOf, setText } from './dom.js';
import { clock, count } from './look.js';
import type { Result } from './result.js';

/** A button for each turn. */
export class TurnList {
  private readonly list = element('turns');
  private result?: Result;
  private playing?: Segment;

  constructor(onPick: (turn: Segment) => void) {
    this.list.onclick = (event) => {
      const turn = this.result?.turns[rowOf(this.list, event)];
      if (turn) onPick(turn);
    };
  }

  update(result: Result, playing?: Segment): void {
    if (result === this.result && playing === this.playing) return;
    [this.result, this.playing] = [result, playing];
    element('turns-section').hidden = result.turns.length === 0;
    setText(element('turn-count'), count(result.turns.length, 'turn'));
    resizeList(this.list, element('turn-row'), result.turns.length).forEach((row, index) => {
      const turn = result.turns[index];
      const [button] = row.children;
      const [name, times] = button.children;
      row.style.setProperty('--speaker', result.styleOf(turn.speaker).colour);
      button.ariaPressed = String(turn === playing);
      setText(name, turn.speaker);
      setText(times, `${clock(turn.start, 1)}–${clock(turn.end, 1)}`);
    });
  }
}
