import type { Reporter } from '../method.js';
import { logOdds } from '../neural/frame.js';
import { SegmentReporter } from '../neural/segment-reporter.js';
import { isSpeech } from './channel-activity.js';

/** Frames that are heard before one is decided. A pause this long is bridged, and a lone frame of speech is dropped. */
const LOOK_AHEAD = 3;

interface Channel {
  readonly name: string;
  /** The probability of speech in the frame being decided, then in those after it. */
  readonly ahead: number[];
  /** The frame at which its stretch of speech began, if it is in one. */
  since?: number;
}

function speaksNow({ ahead, since }: Channel): boolean {
  const frames = ahead.filter(isSpeech).length;
  return since === undefined ? isSpeech(ahead[0]) && frames > 1 : frames > 0;
}

/** Turns each channel's activity into turns. Who began first holds the floor, and who began next is the overlap. */
export class Floor {
  private readonly channels: Channel[];
  private readonly reporter: SegmentReporter;
  private holder?: Channel;
  private frame = -LOOK_AHEAD;

  constructor(names: readonly string[], report: Reporter) {
    this.channels = names.map((name) => ({ name, ahead: new Array<number>(LOOK_AHEAD + 1).fill(0) }));
    this.reporter = new SegmentReporter(report);
  }

  /** Takes the probability that each channel's speaker talks in the next frame. */
  push(probabilities: readonly number[]): void {
    this.channels.forEach(({ ahead }, index) => {
      ahead.shift();
      ahead.push(probabilities[index]);
    });
    if (this.frame >= 0) this.decide();
    this.frame++;
  }

  /** Decides the frames that were waiting. */
  end(): void {
    for (let i = 0; i < LOOK_AHEAD; i++) this.push(this.channels.map(() => 0));
    this.reporter.end();
  }

  private decide(): void {
    const { channels, frame } = this;
    for (const channel of channels) channel.since = speaksNow(channel) ? (channel.since ?? frame) : undefined;
    const speaking = channels.filter(({ since }) => since !== undefined);
    const [first, second] = speaking.sort((a, b) => (a.since ?? 0) - (b.since ?? 0));
    const challengers = channels.map((channel) => (channel === this.holder ? 0 : channel.ahead[0]));
    const speech = first && {
      speaker: { name: first.name },
      confidence: logOdds(Math.max(...first.ahead)),
      second: second?.name,
    };
    this.reporter.push(frame, logOdds(Math.max(...challengers)), speech);
    this.holder = first ?? this.holder;
  }
}
