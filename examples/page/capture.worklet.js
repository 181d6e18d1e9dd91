/* global AudioWorkletProcessor, registerProcessor */
const BATCH = 4096;

/** Hands the microphone's samples to the page. */
class Capture extends AudioWorkletProcessor {
  batch = new Float32Array(BATCH);
  filled = 0;

  process([[samples]]) {
    if (!samples) return true;
    this.batch.set(samples, this.filled);
    this.filled = (this.filled + samples.length) % BATCH;
    if (this.filled === 0) this.port.postMessage(this.batch);
    return true;
  }
}

registerProcessor('capture', Capture);
