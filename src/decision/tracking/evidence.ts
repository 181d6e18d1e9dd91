// The judge never sees an embedding, only how alike stretches of speech are. So it cannot learn the training voices.
import { dot, LEVEL, MASS, OVERLAP, SPEECH } from '../../models/neural/tick.js';
import { BIN_ENDS, BINS, type Bins, type Outlook } from './outlook.js';
import type { Past } from './past.js';
import type { Voice } from './voice.js';

export const EVIDENCE_LENGTH = 240;
/** The voice speaking now, and its two nearest rivals. */
const CANDIDATES = 3;
const PAST_SUMS = 4;
const REFERENCES = PAST_SUMS + CANDIDATES;
// The evidence holds the bins, then the candidates, then what concerns the stream.
const BIN_VALUES = 8 + 2 * REFERENCES;
const CANDIDATE_VALUES = 8 + REFERENCES;
const CANDIDATES_START = BINS * BIN_VALUES;
const STREAM_START = CANDIDATES_START + CANDIDATES * CANDIDATE_VALUES;
const TINY = 1e-9;

/** Describes one decision to the judge, in numbers of about unit size. It holds scratch space only. */
export class Evidence {
  readonly values = new Float32Array(EVIDENCE_LENGTH);
  /** For each candidate, its cosine with the next 0.8 s. */
  readonly fits = new Float32Array(CANDIDATES);
  private readonly references: (Float32Array | undefined)[] = new Array(REFERENCES).fill(undefined);
  private readonly scales = new Float64Array(REFERENCES);
  private readonly runningDots = new Float64Array(REFERENCES);

  describe(outlook: Outlook, bins: Bins, past: Past, candidates: readonly (Voice | undefined)[]): void {
    this.values.fill(0);
    for (let i = 0; i < REFERENCES; i++) {
      const sum = i < PAST_SUMS ? past.sums[i] : candidates[i - PAST_SUMS]?.sum;
      this.references[i] = sum && sum[MASS] > 0.01 ? sum : undefined;
      this.scales[i] = sum ? 1 / Math.sqrt(dot(sum, sum) + TINY) : 0;
    }
    this.describeBins(bins, past);
    for (let i = 0; i < CANDIDATES; i++) this.describeCandidate(i, candidates[i], bins, past);
    const { values } = this;
    let at = STREAM_START;
    for (let i = 0; i < 4; i++) values[at++] = i < outlook.length ? outlook.value(i, SPEECH) : 0;
    for (let i = 0; i < past.activity.length; i++) values[at++] = past.activity[i];
    values[at++] = past.sums[0][OVERLAP];
    values[at++] = Math.log1p(Math.min(past.pauseTicks, 60)) / 2;
    values[at++] = Math.log1p(Math.min(past.turnTicks, 300)) / 2 - 1.5;
    values[at++] = Math.log1p(Math.min(past.spokenTicks, 600)) / 2 - 2.5;
    values[at++] = Math.log(past.changeRate + 0.003) + 4;
    values[at++] = 4 * past.usualFit - 3;
    values[at] = 4 * past.usualRivalry - 2;
  }

  private describeBins({ alone, running, sizes }: Bins, past: Past): void {
    const { values, references, scales, runningDots } = this;
    const recent = past.sums[2];
    let before = 0;
    runningDots.fill(0);
    for (let bin = 0; bin < BINS && sizes[bin] > 0; bin++) {
      let at = bin * BIN_VALUES;
      const sum = alone[bin];
      const own = dot(sum, sum) + TINY;
      const cross = bin > 0 ? dot(sum, running[bin - 1]) : 0;
      const total = before + 2 * cross + own;
      // A cosine says little where there is little speech, so it is faded toward "no opinion".
      const presence = sum[MASS] / (sum[MASS] + 0.2);
      const runningPresence = running[bin][MASS] / (running[bin][MASS] + 0.2);
      values[at++] = sizes[bin] / (BIN_ENDS[bin] - (bin > 0 ? BIN_ENDS[bin - 1] : 0));
      values[at++] = (3 * sum[MASS]) / sizes[bin];
      values[at++] = sum[SPEECH] / sizes[bin];
      values[at++] = (3 * sum[OVERLAP]) / sizes[bin];
      values[at++] = presence * levelGap(sum, recent);
      values[at++] = presence * coherence(own, sum[MASS]);
      values[at++] = runningPresence * coherence(total, running[bin][MASS]);
      values[at++] = presence * spread(cross / Math.sqrt(own * before + TINY));
      for (let i = 0; i < REFERENCES; i++, at += 2) {
        const reference = references[i];
        const product = reference ? dot(sum, reference) * scales[i] : 0;
        const runningCosine = (runningDots[i] += product) / Math.sqrt(Math.abs(total));
        values[at] = presence * spread(product / Math.sqrt(own));
        values[at + 1] = runningPresence * spread(runningCosine);
        if (bin <= 3 && i >= PAST_SUMS) this.fits[i - PAST_SUMS] = runningCosine;
      }
      before = total;
    }
  }

  private describeCandidate(index: number, voice: Voice | undefined, bins: Bins, past: Past): void {
    const { values, references, scales } = this;
    let at = CANDIDATES_START + index * CANDIDATE_VALUES;
    if (!voice || !references[PAST_SUMS + index]) return;
    const scale = scales[PAST_SUMS + index];
    values[at++] = 1;
    values[at++] = Math.log(Math.min(voice.mass, 200) + 0.2) / 1.5 - 1.5;
    values[at++] = voice.fitCount > 0 ? 4 * voice.fit - 3 : 0;
    values[at++] = 10 * voice.fitSpread;
    values[at++] = coherence(1 / scale ** 2, voice.mass);
    values[at++] = Math.log1p(Math.min(past.ticks - voice.lastHeard, 600)) / 2 - 1.5;
    values[at++] = Math.log1p(Math.min(voice.turns, 8)) - 1;
    values[at++] = levelGap(bins.running[3], voice.sum);
    for (let i = 0; i < REFERENCES; i++) {
      const reference = references[i];
      values[at++] = reference && i !== PAST_SUMS + index ? spread(dot(voice.sum, reference) * scale * scales[i]) : 0;
    }
  }
}

function spread(cosine: number): number {
  return 3 * cosine - 1.5;
}

/** Ticks that agree add up to a longer vector. */
function coherence(squaredLength: number, mass: number): number {
  return Math.log((Math.abs(squaredLength) + TINY) / (mass * mass + TINY));
}

function levelGap(a: Float32Array, b: Float32Array): number {
  if (a[MASS] < 0.01 || b[MASS] < 0.01) return 0;
  return Math.max(-2, Math.min(2, (a[LEVEL] / a[MASS] - b[LEVEL] / b[MASS]) / 2));
}
