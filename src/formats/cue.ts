/** A word, or any other piece of text, with its time. */
export interface TimedText {
  /** In seconds from the start of the audio. */
  start: number;
  /** In seconds from the start of the audio. */
  end: number;
  /** Plain text, never markup. */
  text: string;
}

/** A subtitle, a sentence or a single word. */
export interface Cue extends TimedText {
  /** The words of `text`, in order, where their times are known. */
  words?: TimedText[];
  /** Set if the recogniser gave no end, so that `end` is an estimate. Labelling extends it to where speech ends. */
  isOpenEnded?: boolean;
}

/** A cue with its speaker. */
export interface LabelledCue extends Cue {
  /** The speaker's label, or `null` if no voice was found to give the cue to. */
  speaker: string | null;
}
