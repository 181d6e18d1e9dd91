/** Mixes a changing set of audio tracks. A node that is made from a whole stream keeps to one track, for good. */
export class TrackMixer {
  readonly node: GainNode;
  private readonly inputs = new Map<MediaStreamTrack, { source: AudioNode; sink: HTMLAudioElement }>();

  constructor(private readonly context: AudioContext) {
    this.node = new GainNode(context);
  }

  /** From now on it hears these tracks, and no others. */
  set(tracks: readonly MediaStreamTrack[]): void {
    for (const [track, { source, sink }] of this.inputs) {
      if (tracks.includes(track)) continue;
      source.disconnect();
      sink.srcObject = null;
      this.inputs.delete(track);
    }
    for (const track of tracks) if (!this.inputs.has(track)) this.add(track);
  }

  private add(track: MediaStreamTrack): void {
    const stream = new MediaStream([track]);
    const source = this.context.createMediaStreamSource(stream);
    source.connect(this.node);
    // Chromium gives Web Audio only silence from a WebRTC peer's track, unless an element plays it too.
    const sink = Object.assign(new Audio(), { muted: true, srcObject: stream });
    sink.play().catch(() => {});
    this.inputs.set(track, { source, sink });
  }
}

export function liveAudioTracks(stream: MediaStream): MediaStreamTrack[] {
  return stream.getAudioTracks().filter(({ readyState }) => readyState === 'live');
}
