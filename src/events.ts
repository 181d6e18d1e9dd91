/** A new voice took over. Times are seconds from the start of the stream. */
export interface SpeakerChange {
  /** When the new voice starts. */
  time: number;
  /** The stream position that the decision needed, whatever the size of the chunks. */
  detectedAt: number;
  /** Confidence, from 0 to 1. */
  score: number;
  speaker: string;
  previous: string;
}

/** A segment begins: who is speaking now. */
export interface SegmentStart {
  time: number;
  speaker: string;
}

/** A finished stretch of one voice. */
export interface Segment {
  start: number;
  end: number;
  speaker: string;
}

/** A second voice during a segment. It lies within that one segment, and `speaker` is the second voice. */
export type Overlap = Segment;

/** A point on the method's raw curve. Its scale depends on the method. */
export interface ScorePoint {
  time: number;
  value: number;
}

/** The detector's events, by name. */
export interface DetectorEvents {
  change: SpeakerChange;
  start: SegmentStart;
  segment: Segment;
  overlap: Overlap;
  score: ScorePoint;
}

/** All that was found in a recording. */
export interface Detection {
  changes: SpeakerChange[];
  segments: Segment[];
  overlaps: Overlap[];
}

/** A detection as the writers take it: `overlaps` may be left out. */
export type DetectionInput = Omit<Detection, 'overlaps'> & Partial<Detection>;
