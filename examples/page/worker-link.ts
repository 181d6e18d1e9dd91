import type { Question, Reply, Settings, Start } from './protocol.js';

/** The page's end of the worker. It serves one pass at a time. */
export class WorkerLink {
  /** Loaded with the page, which then needs no network. */
  private worker?: Worker = this.load();
  private port?: MessagePort;
  private onReply?: (reply: Reply) => void;

  /** Drops the pass before. A worker that has failed is loaded again. */
  start(settings: Settings, isLive: boolean, onReply: (reply: Reply) => void): void {
    if (this.port) this.port.onmessage = null;
    this.port?.close();
    const { port1, port2 } = new MessageChannel();
    this.worker ??= this.load();
    this.worker.postMessage({ settings, isLive, port: port2 } satisfies Start, [port2]);
    this.port = port1;
    this.onReply = onReply;
    port1.onmessage = ({ data }: MessageEvent<Reply>) => onReply(data);
  }

  ask(question: Question): void {
    this.port?.postMessage(question);
  }

  private load(): Worker {
    const worker = new Worker('worker.js', { type: 'module' });
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      this.worker = undefined;
      this.onReply?.({ failure: 'The detector could not be loaded. Check that the page is still being served.' });
    };
    return worker;
  }
}
