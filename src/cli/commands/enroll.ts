import { saveVoiceProfile } from '../../neural/profile-format.js';
import { createVoiceProfile } from '../../neural/voice-profile.js';
import { stem } from '../../node/folders.js';
import { joinChunks } from '../../signal/samples.js';
import { openNamed } from '../inputs.js';
import { about, UsageError } from '../messages.js';
import type { AudioFlags } from '../options.js';
import { openOutput, type OutputFlags } from '../output.js';
import { VOICE_SUFFIX } from '../voice-files.js';

interface EnrollFlags extends AudioFlags, OutputFlags {
  name?: string;
  start: number;
  end?: number;
}

/** The audio is held in memory, and a profile gains nothing from more. */
const MAX_SECONDS = 600;

/** Makes a profile of the voice in a recording, or in a part of it. */
export async function enroll(file: string, flags: EnrollFlags): Promise<void> {
  const { name = stem(file), start, end = Infinity } = flags;
  if (end <= start) throw new UsageError('--end must be later than --start');
  const write = await openOutput(flags, stem(file) + VOICE_SUFFIX, { inputs: [file] });
  const { sampleRate, audio } = await openNamed(file, flags);
  const [first, last] = [start, end].map((seconds) => Math.round(seconds * sampleRate));
  const chunks: Float32Array[] = [];
  let position = 0;
  for await (const chunk of audio) {
    chunks.push(chunk.slice(Math.max(0, first - position), last - position));
    position += chunk.length;
    if (Math.min(position, last) - first > MAX_SECONDS * sampleRate) {
      throw new Error(`${file}: a profile takes at most ${MAX_SECONDS} s; choose a part with --start and --end`);
    }
    if (position >= last) break;
  }
  await write(saveVoiceProfile(await about(file, () => createVoiceProfile(joinChunks(chunks), { name, sampleRate }))));
}
