import { Command, Option } from 'commander';
import { version } from '../../package.json';
import { MAX_SAMPLE_RATE, MIN_SAMPLE_RATE } from '../detector/detector.js';
import { OUTPUT_EXTENSIONS } from '../formats/by-name.js';
import { MAX_CHANNELS, PCM_FORMATS } from '../signal/pcm.js';
import { UsageError } from './messages.js';
import {
  addAudioOptions,
  addMatchOptions,
  addMethodOptions,
  byChannelOption,
  encodingOption,
  formatOption,
  integerFrom,
  jobsOption,
  namesOption,
  numberFrom,
  overwriteOption,
  sensitivityOption,
} from './options.js';

const EXAMPLES = `
Examples:
  speaker-change interview.mp3
  speaker-change calls/ --speakers 2 --format rttm --out results
  speaker-change call.wav --by-channel --names Agent,Customer --format summary
  arecord -f S16_LE -r 16000 | speaker-change - --format json
  speaker-change label talk.m4a talk.srt --format vtt`;

const LABELLED = 'folders or recordings, each recording with a .rttm or Audacity .txt file of its name';

/**
 * Describes the command line. Each command's code is loaded only when it runs.
 * @param worker The URL of the module that worker threads run.
 */
export function createProgram(worker: string): Command {
  const program = new Command('speaker-change')
    .description('Finds when the speaker changes in recordings, or live in a pipe.')
    .version(version)
    .exitOverride()
    .enablePositionalOptions()
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error/, 'speaker-change')) })
    .hook('preSubcommand', (root, command) => {
      if (root.options.some((option) => root.getOptionValueSource(option.attributeName()) === 'cli')) {
        throw new UsageError(`put the options after "${command.name()}"`);
      }
    });

  addMethodOptions(program)
    .argument('[files...]', 'recordings, folders of them, or - for standard input')
    .addOption(sensitivityOption())
    .addOption(byChannelOption())
    .addOption(namesOption())
    .option('--save-voices <folder>', 'neural: write a profile of each voice heard, for --voice')
    .option('--start-time <seconds>', "the first sample's time; with --voice, resumes a stream", numberFrom(0, 1e9))
    .addOption(formatOption(Object.keys(OUTPUT_EXTENSIONS)).default('text'))
    .option('-o, --out <folder>', 'write a file for each recording into this folder')
    .addOption(overwriteOption())
    .option('--reference <file>', 'svg: true labels to draw, as RTTM or Audacity labels')
    .addOption(encodingOption())
    .addOption(jobsOption())
    .addOption(new Option('--raw <encoding>', 'the input is bare samples, with no header').choices(PCM_FORMATS))
    .option('--rate <hz>', 'with --raw: the sample rate', integerFrom(MIN_SAMPLE_RATE, MAX_SAMPLE_RATE))
    .option('--channels <n>', 'with --raw: how many are interleaved (default: 1)', integerFrom(1, MAX_CHANNELS))
    .addHelpText('after', EXAMPLES)
    .action(async (paths: string[], flags) => {
      if (paths.length === 0) program.help({ error: true });
      await (await import('./commands/detect.js')).detect(paths, flags, worker);
    });

  addMethodOptions(program.command('label'))
    .description('give each cue or word of a transcript its speaker')
    .argument('<audio>')
    .argument('<transcript>', 'SRT, WebVTT, or the JSON of Whisper, Deepgram, AssemblyAI, AWS Transcribe or Vosk')
    .addOption(encodingOption())
    .addOption(sensitivityOption())
    .addOption(byChannelOption())
    .addOption(namesOption())
    .addOption(formatOption(['srt', 'vtt', 'json', 'text'], "what to write (default: the transcript's format)"))
    .option('-o, --out <file>', 'write here, not to standard output')
    .addOption(overwriteOption())
    .addOption(jobsOption())
    .action(async (audio, text, flags) => (await import('./commands/label.js')).label(audio, text, flags, worker));

  addAudioOptions(program.command('enroll'))
    .description('make a profile of one voice, for --voice')
    .argument('<audio>', 'five seconds or more of that voice alone')
    .option('--name <name>', "what to call the voice (default: the file's name)")
    .option('--start <seconds>', 'use the audio from this time', numberFrom(0, 1e8), 0)
    .option('--end <seconds>', 'use the audio up to this time', numberFrom(0, 1e8))
    .option('-o, --out <file>', 'write here, not to standard output')
    .addOption(overwriteOption())
    .action(async (audio, flags) => (await import('./commands/enroll.js')).enroll(audio, flags));

  addMatchOptions(addMethodOptions(program.command('evaluate')))
    .description('score a method, or earlier results, against true labels')
    .argument('<paths...>', `${LABELLED}; or true labels and then results, as two files or two folders`)
    .option('--collar <seconds>', 'left out of the DER on each side of a true boundary', numberFrom(0, 60), 0.25)
    .addOption(sensitivityOption())
    .addOption(byChannelOption())
    .addOption(jobsOption())
    .action(async (paths, flags) => (await import('./commands/evaluate.js')).evaluate(paths, flags, worker));

  addMatchOptions(addMethodOptions(program.command('calibrate')))
    .description('find the best --sensitivity for labelled recordings')
    .argument('<paths...>', LABELLED)
    .action(async (paths, flags) => (await import('./commands/calibrate.js')).calibrate(paths, flags));

  addAudioOptions(program.command('train-ubm'))
    .description('train background models, for --method ubm --models')
    .argument('<files...>', 'speech of many voices, or folders of it; no labels are needed')
    .option('--components <n>', 'Gaussians in each mixture (default: 64)', integerFrom(1, 1e6))
    .option('--iterations <n>', 'the most iterations of EM (default: 15)', integerFrom(1, 1e6))
    .option('--seed <n>', 'for the random start (default: 1)', integerFrom(0, 2 ** 32 - 1))
    .option('-o, --out <file>', 'write here, not to standard output')
    .addOption(overwriteOption())
    .action(async (paths, flags) => (await import('./commands/train-ubm.js')).trainUbm(paths, flags));

  return program;
}
