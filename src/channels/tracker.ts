import type { Reporter } from '../method.js';
import { BANDS } from '../neural/front-end.js';
import { ChannelActivity, isSpeech } from './channel-activity.js';
import { Envelope } from './envelope.js';
import { Floor } from './floor.js';
import { LeakPath } from './leak-path.js';

/** Follows who speaks, from the spectra of all channels: it estimates the leaks, finds speech, and reports turns. */
export class ChannelTracker {
  private readonly envelopes: Envelope[];
  private readonly activities: ChannelActivity[];
  /** For each channel, the paths into it. */
  private readonly paths: { source: number; path: LeakPath }[][];
  private readonly floor: Floor;
  private readonly leak = new Float64Array(BANDS);

  /** @param names The speaker of each channel. */
  constructor(names: readonly string[], report: Reporter) {
    const envelopes = names.map(() => new Envelope());
    this.envelopes = envelopes;
    this.activities = names.map(() => new ChannelActivity());
    this.paths = envelopes.map((into, target) =>
      envelopes.flatMap((from, source) =>
        source === target ? [] : [{ source, path: new LeakPath(from, into, source < target) }],
      ),
    );
    this.floor = new Floor(names, report);
  }

  /** Takes the mel powers of each channel's next spectrum. */
  push(mels: readonly Float64Array[]): void {
    const { activities, leak } = this;
    this.envelopes.forEach((envelope, channel) => envelope.push(mels[channel]));
    const isTalking = activities.map(({ probability }) => isSpeech(probability));
    let hasFrame = false;
    for (let channel = 0; channel < mels.length; channel++) {
      leak.fill(0);
      for (const { source, path } of this.paths[channel]) {
        if (isTalking[source]) path.learn(mels[channel]);
        path.addLeak(leak);
      }
      hasFrame = activities[channel].push(mels[channel], leak);
    }
    if (hasFrame) this.floor.push(activities.map(({ probability }) => probability));
  }

  /** Reports whatever is still undecided. */
  end(): void {
    this.floor.end();
  }
}
