import { Diarizer } from '../detector/halves.js';
import { ScoreCollector } from '../formats/collectors.js';
import { FRAME_SIZE } from '../neural/frame.js';
import { checkNeuralOptions } from '../neural/options.js';
import type { AudioStream } from '../node/open-audio.js';
import { discardSamples } from './garbage.js';
import type { JobSettings, Pass } from './job.js';
import type { SecondThread } from './second-thread.js';
import { createStretchEncoder, encodeInStretches } from './stretches.js';

/** Runs the learned method on the audio, with its encoder on two threads. The findings are those of a detector. */
export function passOnTwoThreads(
  audio: AudioStream,
  { recipe, startTime, draws = false }: JobSettings,
  thread: SecondThread,
): Pass {
  const diarizer = new Diarizer(checkNeuralOptions('neural', recipe.options, Infinity), {
    startTime,
    isResumed: Boolean(startTime),
    hasScores: draws,
  });
  const encode = thread.share('encodeStretch', createStretchEncoder());
  return {
    audio,
    async run(onChunk) {
      async function* chunks(): AsyncGenerator<Float32Array> {
        for await (const chunk of audio) {
          yield chunk;
          onChunk([chunk]);
          discardSamples(chunk.length);
        }
      }
      for await (const { frames, heardAt } of encodeInStretches(chunks(), audio.sampleRate, encode)) {
        heardAt.forEach((heard, index) =>
          diarizer.push(frames.subarray(index * FRAME_SIZE, (index + 1) * FRAME_SIZE), heard),
        );
      }
    },
    end() {
      const [detection, scores] = [diarizer.end(), new ScoreCollector()];
      for (const point of diarizer.scores()) scores.push(point);
      return { detection, scores };
    },
    voices: () => diarizer.voices(),
  };
}
