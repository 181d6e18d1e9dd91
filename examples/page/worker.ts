import { bic, type DetectorEvent, neural, onAnyEvent, SpeakerChangeDetector, ubm, weighted } from 'speaker-change';

const METHODS = {
  'neural-2': (sensitivity: number) => neural({ sensitivity }),
  'neural-1': (sensitivity: number) => neural({ sensitivity, latency: 1 }),
  'neural-file': (sensitivity: number) => neural({ sensitivity, latency: Infinity }),
  ubm: (sensitivity: number) => ubm({ sensitivity }),
  weighted: (sensitivity: number) => weighted({ sensitivity }),
  bic: (sensitivity: number) => bic({ sensitivity }),
};

export interface Settings {
  method: keyof typeof METHODS;
  sensitivity: number;
  sampleRate: number;
}

/** A run's first message. Its port then takes chunks, and `null` for the end, and answers each with a {@link Reply}. */
export interface Run extends Settings {
  port: MessagePort;
}

export interface Reply {
  events: DetectorEvent[];
  settledUntil: number;
}

let current: MessagePort | undefined;

onmessage = ({ data: { port, method, sensitivity, sampleRate } }: MessageEvent<Run>) => {
  current?.close();
  current = port;
  const detector = new SpeakerChangeDetector({ sampleRate, method: METHODS[method](sensitivity) });
  const events: DetectorEvent[] = [];
  onAnyEvent(detector, (event) => events.push(event));
  port.onmessage = ({ data: chunk }: MessageEvent<Float32Array | null>) => {
    if (chunk) detector.push(chunk);
    else detector.end();
    port.postMessage({ events: events.splice(0), settledUntil: detector.settledUntil } satisfies Reply);
  };
};
