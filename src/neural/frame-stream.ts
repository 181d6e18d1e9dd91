import type { Reporter } from '../method.js';
import { CepstrumLog } from './cepstrum-log.js';
import { Decoder, type DecoderOptions } from './decoder.js';
import { WEIGHT } from './frame.js';
import { FrameLog } from './frame-log.js';
import { type History, notingTurns, reportUnderOldLabels } from './history.js';
import type { CheckedOptions } from './options.js';
import { MAX_PROFILES, type VoiceProfile } from './profile-format.js';
import { thresholdsFor } from './settings.js';
import { profileOfSpeaker, toKnownVoice, toPieces } from './voice-profile.js';

/** The method's second half on one stream: frames go in, and reports come out. */
export class FrameStream {
  private readonly frames: FrameLog;
  /** The decoder's options for a lag. */
  private readonly optionsAt: (lag: number) => DecoderOptions;
  private readonly decoder: Decoder;
  private readonly history?: History;

  /** @param isResumed Whether the stream continues the one that the profiles of `voices()` came from. */
  constructor(options: CheckedOptions, report: Reporter, isResumed: boolean) {
    const resumes = (profile: VoiceProfile): boolean => isResumed && profile.pieces !== undefined;
    this.optionsAt = (lag) => ({
      ...options,
      lag,
      thresholds: thresholdsFor(options.sensitivity, lag < Infinity),
      voices: options.voices.filter((profile) => !resumes(profile)).map(toKnownVoice),
      resumed: options.voices.filter(resumes).map((profile) => ({ name: profile.name, pieces: toPieces(profile) })),
    });
    const needsCepstra = options.history || options.lag === Infinity || options.voices.length > 0;
    this.frames = new FrameLog(needsCepstra ? new CepstrumLog() : undefined);
    if (options.history) this.history = [];
    this.decoder = new Decoder(
      this.frames,
      this.optionsAt(options.lag),
      this.history ? notingTurns(report, this.history) : report,
    );
  }

  push(frame: Float32Array): void {
    this.frames.push(frame);
    this.decoder.advance();
    if (!this.history) this.frames.dropBefore(this.decoder.firstNeeded);
  }

  end(): void {
    this.decoder.end();
  }

  /** A profile for each speaker who has a label or, of more than a method takes, for those who said most. */
  voices(): VoiceProfile[] {
    const all = this.decoder.labels.called();
    const kept = [...all].sort((a, b) => b.speaker.sum[WEIGHT] - a.speaker.sum[WEIGHT]).slice(0, MAX_PROFILES);
    return all
      .filter((voice) => kept.includes(voice))
      .map(({ name, speaker, voice }) => profileOfSpeaker(name, voice, speaker.pieces));
  }

  /** Reports the file mode's result for the frames so far. */
  refine(report: Reporter): void {
    const { frames, history } = this;
    if (!history) throw new Error('refine() needs what was heard: make the method with neural({ history: true })');
    const options = this.optionsAt(Infinity);
    const decode = (reporter: Reporter): void => new Decoder(frames, options, reporter).end();
    const names = [...options.voices, ...options.resumed].map(({ name }) => name);
    reportUnderOldLabels(decode, history, names, report);
  }
}
