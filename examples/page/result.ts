import {
  type Detection,
  renameSpeakers,
  type Segment,
  type SpeakerSummary,
  summarizeSpeakers,
  toTurns,
} from 'speaker-change';
import { colourOf } from './look.js';
import type { Names } from './names.js';

export interface Speaker extends SpeakerSummary {
  /** What the user calls the label in `speaker`. */
  name?: string;
  colour: string;
}

/** A detection as the page shows it. */
export interface Result {
  /** Under the user's names, or those of the turns. */
  detection: Detection;
  /** Runs of segments with one speaker. */
  turns: Segment[];
  /** None if the method only finds changes. */
  speakers: Speaker[];
  /** The titles of the chart's lanes. */
  lanes: string[];
  /** Where and how to draw one of the names in `detection`. */
  styleOf(name: string): { lane: number; colour: string };
}

/** A lane and a colour for each person. Labels that were given one name are one person. */
export function showSpeakers(labelled: Detection, names: Names): Result {
  const nameOf = names.byLabel(labelled);
  const detection = renameSpeakers(labelled, nameOf);
  const summaries = summarizeSpeakers(labelled);
  const shownNames = summaries.map(({ speaker }) => nameOf.get(speaker) ?? speaker);
  const lanes = [...new Set(shownNames)];
  const styleOf: Result['styleOf'] = (name) => ({
    lane: lanes.indexOf(name),
    colour: colourOf(shownNames.indexOf(name)),
  });
  const speakers = summaries.map((summary, index) => ({
    ...summary,
    name: nameOf.get(summary.speaker),
    colour: styleOf(shownNames[index]).colour,
  }));
  return { detection, turns: toTurns(detection.segments), speakers, lanes, styleOf };
}

/** One lane of numbered turns, for a method whose labels say nothing of who speaks. */
export function showTurns(labelled: Detection): Result {
  const nameOf = new Map(toTurns(labelled.segments).map(({ speaker }, index) => [speaker, `Turn ${index + 1}`]));
  const shades = new Map(Array.from(nameOf.values(), (name, index) => [name, index % 2 ? '#66748a' : '#3f4d63']));
  const detection = renameSpeakers(labelled, nameOf);
  const styleOf: Result['styleOf'] = (name) => ({ lane: 0, colour: shades.get(name) as string });
  return { detection, turns: toTurns(detection.segments), speakers: [], lanes: ['Turns'], styleOf };
}
