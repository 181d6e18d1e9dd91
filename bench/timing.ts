/** The process's CPU time, which includes the threads that compile and collect garbage. */
export function cpuNow(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export function cpuSeconds(work: () => unknown): number {
  const start = cpuNow();
  work();
  return cpuNow() - start;
}

export function quantile(values: ArrayLike<number>, share: number): number {
  return Float64Array.from(values).sort()[Math.min(values.length - 1, Math.floor(share * values.length))];
}

/** The median CPU time of `work`, over three rounds or a second's worth, after one to warm up. */
export function typicalCpuSeconds(work: () => unknown): number {
  // Quick work repeats within a round, so that the clock can tell.
  const repeats = Math.min(1000, Math.ceil(0.02 / Math.max(cpuSeconds(work), 1e-5)));
  const rounds: number[] = [];
  for (const start = cpuNow(); cpuNow() - start < (rounds.length < 3 ? 1 : 0.2);) {
    rounds.push(
      cpuSeconds(() => {
        for (let i = 0; i < repeats; i++) work();
      }) / repeats,
    );
  }
  return quantile(rounds, 0.5);
}

/** Bytes in use after collecting garbage: the heap, typed arrays and WebAssembly memory. */
export function liveBytes(): number {
  // The buffers of collected arrays are freed by the next collection.
  for (let i = 0; i < 3; i++) globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
