import { Resampler } from '../signal/resampler.js';
import { type AudioBlock, blockLength, sliceBlock } from './decoders/decoder.js';
import { damagedAt } from './errors.js';
import { checkLayout, MAX_GAP } from './limits.js';

/** Samples in one block of silence, over all its channels. */
const SILENCE_SAMPLES = 65_536;

/** Fills gaps in the time stamps with silence, and drops audio whose time has passed. Checks each block's layout. */
export async function* followTimeStamps(blocks: AsyncIterable<AudioBlock>): AsyncGenerator<AudioBlock> {
  let [seconds, excess] = [0, 0];
  for await (const block of blocks) {
    const { channelData, sampleRate, time } = block;
    if (channelData.length === 0) continue;
    checkLayout(sampleRate, channelData.length);
    if (time !== undefined) {
      if (time - seconds > MAX_GAP) throw damagedAt(seconds, `its time stamps jump by more than ${MAX_GAP} s`);
      excess = Math.round((seconds - time) * sampleRate);
    }
    while (excess < 0) {
      const length = Math.min(-excess, Math.ceil(SILENCE_SAMPLES / channelData.length));
      yield { channelData: channelData.map(() => new Float32Array(length)), sampleRate };
      excess += length;
      seconds += length / sampleRate;
    }
    const dropped = Math.min(excess, blockLength(block));
    excess -= dropped;
    seconds += (blockLength(block) - dropped) / sampleRate;
    yield dropped > 0 ? sliceBlock(block, dropped) : block;
  }
}

/** Resamples whatever comes at another rate than the first block did. */
export async function* keepFirstRate(blocks: AsyncIterable<AudioBlock>): AsyncGenerator<AudioBlock> {
  let [sampleRate, inputRate] = [0, 0];
  let resamplers: Resampler[] = [];
  const flush = (): AudioBlock => ({ channelData: resamplers.splice(0).map((each) => each.end()), sampleRate });
  for await (const block of blocks) {
    const { channelData } = block;
    sampleRate ||= block.sampleRate;
    if (resamplers.length > 0 && (block.sampleRate !== inputRate || channelData.length !== resamplers.length)) {
      yield flush();
    }
    inputRate = block.sampleRate;
    if (inputRate === sampleRate) {
      yield block;
      continue;
    }
    if (resamplers.length === 0)
      resamplers = channelData.map(() => new Resampler({ inputRate, outputRate: sampleRate }));
    yield { channelData: channelData.map((samples, index) => resamplers[index].push(samples)), sampleRate };
  }
  if (resamplers.length > 0) yield flush();
}
