/** A new voice took over. Times are seconds from the start of the stream. */
export interface SpeakerChange {
  /** When the new voice starts. */
  time: number;
  /** The stream position that the decision needed, whatever the size of the chunks. */
  detectedAt: number;
  /** Confidence, from 0 to 1. */
  score: number;
  /** The new speaker's label or name. */
  speaker: string;
  /** The label of the segment before. */
  previous: string;
  /** If `speaker` is the name of a known voice, the probability that it is right. */
  match?: number;
}

/** A segment begins: who is speaking now. */
export interface SegmentStart {
  /** When it begins, in seconds. */
  time: number;
  /** The speaker's label or name. */
  speaker: string;
  /** If `speaker` is the name of a known voice, the probability that it is right. */
  match?: number;
}

/** A finished stretch of one voice. */
export interface Segment {
  /** When it begins, in seconds. */
  start: number;
  /** When it ends, in seconds. */
  end: number;
  /** The speaker's label or name. */
  speaker: string;
  /** If `speaker` is the name of a known voice, the probability that it is right. */
  match?: number;
}

/** A second voice during a segment. It lies within that one segment, and `speaker` is the second voice. */
export type Overlap = Segment;

/** A point on the method's raw curve. Its scale depends on the method. */
export interface ScorePoint {
  /** In seconds. */
  time: number;
  /** Higher means that a change is likelier. */
  value: number;
}

/** The detector's events, by name. */
export interface DetectorEvents {
  /** A segment begins with another label than the one before. */
  change: SpeakerChange;
  /** A segment begins. */
  start: SegmentStart;
  /** A segment has ended. */
  segment: Segment;
  /** A second voice has stopped speaking during the open segment. */
  overlap: Overlap;
  /** The next point of the raw curve. */
  score: ScorePoint;
}

/** All that was found in a recording. */
export interface Detection {
  /** The changes of speaker, in order. */
  changes: SpeakerChange[];
  /** Who holds the floor when. Segments follow one another. */
  segments: Segment[];
  /** The second voices, in order. */
  overlaps: Overlap[];
}

/** A detection as the writers take it: `overlaps` may be left out. */
export type DetectionInput = Omit<Detection, 'overlaps'> & Partial<Detection>;

/** A named voice, for the `voices` option of `neural`. It is plain data, and holds no audio. */
export interface VoiceProfile {
  /** Marks the data as a profile. */
  readonly format: 'speaker-change/voice-profile';
  /** The version of this layout. Profiles of version 1 are migrated when they are read. */
  readonly version: 2;
  /** The weights that made it. Its embeddings mean nothing to others. */
  readonly model: string;
  /** The label that this voice gets. */
  readonly name: string;
  /** The amount of evidence behind the embeddings: about 7 for each second of speech. */
  readonly mass: number;
  /** The voice's mean embedding, 64 values, which also holds its microphone and room. */
  readonly embedding: readonly number[];
  /** Its mean voiceprint, 64 values, by which it is known in other recordings. */
  readonly voiceprint: readonly number[];
  /** How it makes each kind of sound. Telephone speech has none, and neither has a live stream without `voices`. */
  readonly supervector?: {
    /** The weights that made it. */
    readonly model: string;
    /** Its 640 values, of unit length together. */
    readonly values: readonly number[];
  };
  /** In a profile from a detector's `voices()`: the speaker as the decoder remembers them, to resume that stream. */
  readonly pieces?: readonly (readonly number[])[];
  /** Present if the embeddings were estimated from a profile of version 1. */
  readonly migrated?: true;
}
