import { type Pass, startPass } from './passes.js';
import type { Question, Reply, Start } from './protocol.js';

let current: MessagePort | undefined;

onmessage = ({ data: { port, settings, isLive } }: MessageEvent<Start>) => {
  current?.close();
  current = port;
  let pass: Pass | undefined;
  const answer = (question: Question): Reply => {
    try {
      pass ??= startPass(settings, isLive);
      return question instanceof Float32Array ? pass.push(question) : pass.finish(question);
    } catch (error) {
      return { failure: `The detector failed (${(error as Error).message}).` };
    }
  };
  port.onmessage = ({ data }: MessageEvent<Question>) => port.postMessage(answer(data));
};
