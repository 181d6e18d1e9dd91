import { SAMPLE_RATE } from './protocol.js';
import { Recording } from './recording.js';

export async function readAudioFile(file: File): Promise<Recording> {
  try {
    const buffer = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(await file.arrayBuffer());
    const channels = Array.from({ length: buffer.numberOfChannels }, (_, index) => buffer.getChannelData(index));
    return new Recording(file.name, channels);
  } catch (cause) {
    throw new Error(`${file.name} ${await explain(file, cause as Error)}`, { cause });
  }
}

/** The browser gives one error for every file that it cannot decode. */
async function explain(file: File, error: Error): Promise<string> {
  if (error.name !== 'EncodingError') return `could not be read (${error.message}).`;
  const isBareWavHeader = (await file.slice(-8).text()) === 'data\0\0\0\0';
  if (file.size === 0 || isBareWavHeader) return 'is empty.';
  if (!/^(audio|video)\//.test(file.type)) return 'is not audio. Choose a recording, such as a WAV, MP3 or FLAC file.';
  return 'is not audio that this browser can decode. It may be damaged, too long, or in a rare format.';
}
